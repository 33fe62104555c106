# Sourced from the repository's root by ./demo and ./check.

# Puts .venv on PATH, with this checkout installed in it. The argument is "runtime", or "dev" for the test tools too.
use_environment() {
  local stamp=".venv/$1.installed" package=.
  [ "$1" = dev ] && package='.[dev]'
  # The stamp holds the folder, since a virtual environment does not survive a move.
  if [ "$(cat "$stamp" 2>/dev/null)" != "$PWD" ] || [ pyproject.toml -nt "$stamp" ]; then
    local python="${PYTHON:-python3}"
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
      echo "dethrow needs Python 3.11 or later; name one with PYTHON=..." >&2
      exit 2
    fi
    echo "Installing dethrow into .venv" >&2
    rm -f .venv/*.installed
    "$python" -m venv --clear .venv
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable "$package"
    echo "$PWD" | tee .venv/runtime.installed >"$stamp"
  fi
  # An editable installation has no bytecode yet, and each of the tests' commands would compile it again.
  unset PYTHONDONTWRITEBYTECODE
  export PATH="$PWD/.venv/bin:$PATH"
}
