"""Ways through space and time, past the patrols. It only estimates: the rules have the last word."""
