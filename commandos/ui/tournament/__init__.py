"""The organiser’s desk in the window."""
