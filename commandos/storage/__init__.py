"""Files: saves and their migrations, TOML, spreadsheets, pages and pictures."""
