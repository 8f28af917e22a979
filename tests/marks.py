"""Marks that several test files share."""

import pytest


def long(*values, **options):
    """A slow case of a test whose quicker cases always run. `-m long` runs it."""
    return pytest.param(*values, marks=pytest.mark.long, **options)
