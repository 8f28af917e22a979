"""Campaigns: what the three kinds share, and a package for each."""
