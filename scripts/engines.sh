# Sourced by the scripts that build, test and pack the engines' bindings.
# shellcheck shell=bash source-path=SCRIPTDIR

source "$(dirname "${BASH_SOURCE[0]}")/tools.sh"

# library_file NAME: what this system calls a shared library.
library_file() {
  case "$(uname -s)" in
    Linux) echo "lib$1.so" ;;
    Darwin) echo "lib$1.dylib" ;;
    *) echo "$1.dll" ;;
  esac
}

# Leaves the static and the shared library in target/release.
build_c() {
  cargo build --locked --release --manifest-path "$root/Cargo.toml" -p defilade-c
}

# Leaves the native library in the addon's folder.
build_godot() {
  local bin="$root/engines/godot/addons/defilade/bin" file
  file=$(library_file defilade_godot)
  cargo build --locked --release --manifest-path "$root/crates/defilade-godot/Cargo.toml"
  mkdir -p "$bin"
  rm -f "$bin/$file"
  cp "$CARGO_TARGET_DIR/release/$file" "$bin"
}

# build_module NAME FEATURES: one WebAssembly module, with the JavaScript that loads it.
build_module() {
  local target=wasm32-unknown-unknown
  # The paths of this machine would otherwise be in the messages of panics.
  RUSTFLAGS="-C target-feature=+simd128 --remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
    cargo_for $target build --locked --profile web --manifest-path "$root/Cargo.toml" -p defilade-wasm --features "$2"
  wasm-bindgen --target web --omit-default-module-path --out-dir "$root/engines/web/dist/native" --out-name "$1" \
    "$CARGO_TARGET_DIR/$target/web/defilade_wasm.wasm"
}

# Leaves the npm package ready in engines/web.
build_web() {
  local web="$root/engines/web"
  need_wasm_bindgen
  need_node_modules
  rm -rf "$web/dist"
  build_module core ""
  build_module full formats
  # These types are kept in the repository, so that the linter needs no WebAssembly.
  cp "$web/dist/native/full.d.ts" "$web/src/native"
  rm "$web"/dist/native/*.wasm.d.ts
  # They name a symbol that a user's own settings may not have.
  sed -i.before '1s|^|/// <reference lib="esnext.disposable" />\n|' "$web"/dist/native/*.d.ts
  rm "$web"/dist/native/*.before
  "$root/node_modules/.bin/tsc" --project "$web"
}

# godot_script PROJECT SCRIPT ARGUMENT...: runs a script in headless Godot, with frames as fast as they come.
# A script's error does not change Godot's status, so its output is searched.
godot_script() {
  local log
  log=$(mktemp)
  need_godot
  # Headless Godot crashes as it ends an import that has discovered an extension (its issue 111048), so it is told of this one.
  mkdir -p "$1/.godot"
  echo res://addons/defilade/defilade.gdextension >"$1/.godot/extension_list.cfg"
  # An import registers the addon's classes.
  "$GODOT" --headless --path "$1" --import >"$log" 2>&1 || { cat "$log"; fail "Godot could not import $1"; }
  timeout 900 "$GODOT" --headless --path "$1" --fixed-fps 60 --script "$2" "${@:3}" 2>&1 | tee -a "$log"
  ! grep -A 2 ERROR "$log" || fail "Godot reported an error"
  rm "$log"
}
