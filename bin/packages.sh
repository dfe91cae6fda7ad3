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

# Unpacked rather than installed, since the package would bring a web server that listens on every address.
unpack_wordpress() {
  local root=target/wordpress
  if [[ -n ${SLUICE_TEST_WORDPRESS:-} || -d $root/usr ]]; then return; fi
  if ! command -v apt-get >/dev/null; then
    echo "Set SLUICE_TEST_WORDPRESS to a WordPress directory that has the theme twentytwentyone." >&2
    exit 1
  fi
  local packages=(wordpress wordpress-theme-twentytwentyone libjs-underscore) package
  echo "Unpacking from Debian's packages into $root: ${packages[*]}" >&2
  mkdir -p $root
  if ! (cd $root && apt-get -qq download "${packages[@]}" 2>/dev/null); then
    if [[ $EUID -eq 0 ]]; then apt-get -qq update; else sudo apt-get -qq update; fi
    (cd $root && apt-get -qq download "${packages[@]}")
  fi
  for package in "$root"/*.deb; do dpkg -x "$package" $root; done
}

require_php() {
  require php-cli php
  if ! php -m 2>/dev/null | grep -x mysqli >/dev/null; then missing+=(php-mysql); fi
}
