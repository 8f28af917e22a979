"""The mission editor, and the dialogs that open, import and generate."""
