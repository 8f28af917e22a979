"""What the mouse does in a match."""
