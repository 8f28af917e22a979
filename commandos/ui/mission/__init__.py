"""A commando mission on the screen."""
