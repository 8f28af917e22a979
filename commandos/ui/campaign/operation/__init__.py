"""An operation's own screen: the leads, the squad and the enemy."""
