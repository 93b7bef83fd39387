# Sourced by the other scripts: makes sure that .venv is ready, and does nothing when it is.
root=$(cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.." && pwd)
venv=$root/.venv

find_python() {
  local name
  for name in python3 python3.{11..15}; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  echo "Python 3.11 or newer is needed, and none was found on the PATH." >&2
  return 1
}

# prepare STEP...: run each step of bootstrap.py whose inputs have changed since it last succeeded.
prepare() {
  local step python inputs
  inputs=$({ echo "$root"; cat "$root"/{pyproject.toml,requirements*.txt,scripts/{bootstrap.py,desktop}}; } | cksum)
  for step in "$@"; do
    [[ -x $venv/bin/python && $(cat "$venv/ready-$step" 2>/dev/null) == "$inputs" ]] && continue
    python=$(find_python) || return
    "$python" "$root/scripts/bootstrap.py" "$step" >&2 || return
    echo "$inputs" >"$venv/ready-$step"
  done
}
