"""Maps and army lists from other tools."""
