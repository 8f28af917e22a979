"""Terrain, sight lines, cones and paths. Shapes only: no rules."""
