"""A campaign whose players live apart: what goes out to them, and the orders that come back."""
