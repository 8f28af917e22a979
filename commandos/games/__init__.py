"""The three games. Each has a scenario, a state, rules, and words for what happens."""
