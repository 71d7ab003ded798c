# Sourced by the scripts that need an engine or another platform. Each `need_` function takes the tool that is
# on the machine, and else installs it in DEFILADE_TOOLS, by default target/tools.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$root/target}"
tools="${DEFILADE_TOOLS:-$CARGO_TARGET_DIR/tools}"
# shellcheck disable=SC2034
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml" | head -n 1)
mkdir -p "$tools"

# The newest Rust for which conda-forge has the standard library of each target.
conda_rust=1.94.0

fail() {
  echo "error: $*" >&2
  exit 2
}

# need_debian PACKAGE...
need_debian() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  command -v apt-get >/dev/null || fail "install what Debian calls $*"
  local sudo=""
  [ "$(id -u)" = 0 ] || sudo=sudo
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$@" >/dev/null
}

# from_conda FOLDER PACKAGE...
from_conda() {
  command -v micromamba >/dev/null || fail "install ${*:2}, or micromamba to fetch it with"
  local verb=create
  [ -d "$1/conda-meta" ] && verb=install
  micromamba "$verb" --quiet --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2
}

has_target() {
  [ -d "$("$1" --print target-libdir --target "$2" 2>/dev/null)" ]
}

# cargo_for TARGET COMMAND ARGUMENT...: runs a Cargo that has that target's standard library.
cargo_for() {
  local target=$1 folder="$tools/rust"
  if has_target rustc "$target" || { ! has_target "$folder/bin/rustc" "$target" && timeout 120 rustup target add "$target" >/dev/null 2>&1; }; then
    cargo "$2" --target "$target" "${@:3}"
  else
    has_target "$folder/bin/rustc" "$target" || from_conda "$folder" "rust=$conda_rust" "rust-std-$target=$conda_rust"
    PATH="$folder/bin:$PATH" cargo "$2" --target "$target" "${@:3}"
  fi
}

# The tool must be of the crate's own version.
need_wasm_bindgen() {
  local wanted
  wanted=$(grep -A 1 '^name = "wasm-bindgen"$' "$root/Cargo.lock" | sed -n 's/^version = "\(.*\)"/\1/p')
  export PATH="$tools/wasm-bindgen/bin:$PATH"
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $wanted" ] && return
  # It runs for a second, so optimising it would not pay.
  cargo install --quiet --debug --config profile.dev.debug=false wasm-bindgen-cli --version "$wanted" --bin wasm-bindgen \
    --root "$tools/wasm-bindgen" --target-dir "$tools/wasm-bindgen/build" --force
  rm -rf "$tools/wasm-bindgen/build"
}

need_node_modules() {
  command -v npm >/dev/null || need_debian nodejs npm
  [ "$root/node_modules/.package-lock.json" -nt "$root/package-lock.json" ] || (cd "$root" && npm ci --no-audit --no-fund >&2)
}

# need_python PACKAGE...: puts them, and the folder of their programs, first on the path.
need_python() {
  [ -x "$tools/python/bin/pip" ] || python3 -m venv "$tools/python"
  "$tools/python/bin/pip" install --quiet --disable-pip-version-check "$@"
  export PATH="$tools/python/bin:$PATH"
}

need_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  command -v dotnet >/dev/null && return
  [ -x "$tools/dotnet/lib/dotnet/dotnet" ] || from_conda "$tools/dotnet" dotnet-sdk=8
  export DOTNET_ROOT="$tools/dotnet/lib/dotnet"
  export PATH="$DOTNET_ROOT:$PATH"
}

# Sets GODOT, unless it is set. Debian's unstable build is unpacked apart, which leaves the machine's packages alone.
need_godot() {
  [ -n "${GODOT:-}" ] && return
  local folder="$tools/godot"
  export GODOT="$folder/godot"
  [ -x "$GODOT" ] && return
  command -v apt-get >/dev/null || fail "set GODOT to the program of Godot 4"
  need_debian debian-archive-keyring
  mkdir -p "$folder/lists/partial" "$folder/cache/archives/partial"
  : >"$folder/status"
  local mirror
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' | grep -v security | sed -n 1p)
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >"$folder/sources.list"
  local apt=(apt-get -qq -o "Dir::Etc::sourcelist=$folder/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$folder/lists" -o "Dir::State::status=$folder/status" -o "Dir::Cache=$folder/cache")
  "${apt[@]}" update
  "${apt[@]}" install -y --download-only --no-install-recommends godot libgl1 libgl1-mesa-dri libglx-mesa0 \
    libxcursor1 libxinerama1 libxi6 libxrandr2 libxkbcommon0 libfontconfig1
  for package in "$folder"/cache/archives/*.deb; do dpkg-deb -x "$package" "$folder/root"; done
  rm -rf "$folder/cache" "$folder/lists"
  cat >"$GODOT" <<'END'
#!/bin/sh
root=$(dirname "$0")/root
libraries=$root/usr/lib/x86_64-linux-gnu
exec "$libraries/ld-linux-x86-64.so.2" --library-path "$libraries:$libraries/pulseaudio" "$root/usr/bin/godot" "$@"
END
  chmod +x "$GODOT"
}
