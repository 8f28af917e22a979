"""A campaign on the screen."""
