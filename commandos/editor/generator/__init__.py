"""Missions made from a seed."""
