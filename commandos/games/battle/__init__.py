"""Massed battles, by the Warmaster rules. Lengths are in centimetres."""
