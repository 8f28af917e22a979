"""What every game needs and no rule belongs in: dice, errors, files, languages."""
