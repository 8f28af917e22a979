"""Where the shipped scenarios and assets are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries them inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "scenarios").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
SCENARIOS = _ROOT / "scenarios"


def rules_page(language: str, kind: str = "") -> Path:
    """The English page is also the manual's, so a checkout keeps it in `docs/`."""
    name = f"{kind}-rules" if kind else "rules"
    page = ASSETS / f"{name}.{language}.md"
    return page if page.is_file() else _ROOT / "docs" / f"{name}.md"
