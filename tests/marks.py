"""Marks that several test files share."""

from contextlib import suppress

import pytest


def long(*values, **options):
    """A slow case of a test whose quicker cases always run. `-m long` runs it."""
    return pytest.param(*values, marks=pytest.mark.long, **options)


def link_or_skip(link, target):
    """Windows lets few users make a link, and Wine only pretends to."""
    with suppress(OSError):
        link.symlink_to(target)
    if not link.is_symlink():
        pytest.skip("symbolic links cannot be made here")
