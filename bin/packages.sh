# Sourced by the scripts that need programs besides a JDK and Maven.
missing=()

# require DEBIAN_PACKAGE PROGRAM...: any one of the programs will do.
require() {
  local program
  for program in "${@:2}"; do
    if command -v "$program" >/dev/null; then return; fi
  done
  missing+=("$1")
}

install_missing() {
  if [[ ${#missing[@]} -eq 0 ]]; then return; fi
  if ! command -v apt-get >/dev/null; then
    echo "Install these first (Debian's names): ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing from Debian's packages: ${missing[*]}" >&2
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if [[ $EUID -ne 0 ]]; then apt=(sudo "${apt[@]}"); fi
  "${apt[@]}" update
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}
