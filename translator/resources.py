"""Where the templates, the runtime and the CMake package are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel has them inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "runtime").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
RUNTIME = _ROOT / "runtime"
CMAKE = _ROOT / "cmake"
