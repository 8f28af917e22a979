"""The club tournament’s game: single figures on a table in centimetres, and four scenarios."""
