"""The bots of a commando mission."""
