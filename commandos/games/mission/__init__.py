"""The commando game: orders in, events out, a view for each side."""
