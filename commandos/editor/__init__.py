"""Players' own maps, warbands and missions: drafts, imports and the generator."""
