"""A mission's file: what it holds, and how it is read, checked and written."""
