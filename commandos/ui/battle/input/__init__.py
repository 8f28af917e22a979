"""What the mouse does in a massed battle."""
