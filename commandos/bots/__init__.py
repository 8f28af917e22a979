"""Players that see only their side’s view, and give ordinary orders."""
