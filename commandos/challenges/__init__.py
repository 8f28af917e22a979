"""Challenges: a mission and its defence go out as a pack, and a raid on them comes back as a result."""
