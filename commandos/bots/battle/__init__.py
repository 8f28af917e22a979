"""The bot of a massed battle."""
