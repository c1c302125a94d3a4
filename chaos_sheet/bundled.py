"""The paths of the shipped tables, resources and manual."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

TABLES = _ROOT / "tables"
RESOURCES = _ROOT / "resources"
MANUAL = _ROOT / "docs"
