"""The rules of a massed battle, a module a chapter."""
