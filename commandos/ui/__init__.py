"""The board. It draws views, plays events and gives orders; it holds no rule."""
