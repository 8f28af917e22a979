"""The mission editor, and the sheets that open, import and generate."""
