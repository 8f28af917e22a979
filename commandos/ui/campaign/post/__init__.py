"""A campaign by post: the players' pages, and the referee's desk."""
