"""Maps from Universal VTT, Foundry and Tiled."""
