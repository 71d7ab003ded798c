"""Writes a .meta file for everything in a Unity package, since Unity ignores what has none.

An id comes from the file's path, so a scene keeps its components from one version to the next.
"""

import hashlib
import platform
import sys
from pathlib import Path

SYSTEMS = {
    ".so": ("Linux", "Linux64"),
    ".dll": ("Windows", "Win64"),
    ".dylib": ("OSX", "OSXUniversal"),
}

PLUGIN = """\
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {processor}
        DefaultValueInitialized: true
        OS: {system}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: {processor}
"""


def settings(path: Path) -> str:
    if path.is_dir():
        return "folderAsset: yes\n"
    if path.suffix not in SYSTEMS:
        return ""
    system, player = SYSTEMS[path.suffix]
    processor = "ARM64" if platform.machine().lower() in ("arm64", "aarch64") else "x86_64"
    return PLUGIN.format(system=system, player=player, processor=processor)


def main(package: Path) -> None:
    for path in list(package.rglob("*")):
        name = f"defilade/{path.relative_to(package).as_posix()}"
        guid = hashlib.sha256(name.encode()).hexdigest()[:32]
        meta = path.with_name(f"{path.name}.meta")
        meta.write_text(f"fileFormatVersion: 2\nguid: {guid}\n{settings(path)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
