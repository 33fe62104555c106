"""Where the templates, the runtime, the CMake package and the docs are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel has them inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "runtime").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
RUNTIME = _ROOT / "runtime"
CMAKE = _ROOT / "cmake"
DOCS = _ROOT / "docs"
