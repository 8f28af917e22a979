"""What the sentries do by themselves: their state machine, their scripts and their patrols."""
