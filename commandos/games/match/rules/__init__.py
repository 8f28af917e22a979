"""One rule a module. Each takes the table, and may put further tasks on its agenda."""
