"""Which files are the book's sources, for the wheel and for `detcore new` alike.

The wheel's build hook runs this file by its path, so it imports only the standard library.
"""

from pathlib import Path

_FOLDERS = ("docs", "examples", "models", "overrides")
_FILES = ("mkdocs.yml", "*.lock", "LICENSE")
_LEFT_OUT = (".", "__pycache__", "node_modules", "requirements")  # how their names start


def source_files(root: Path) -> dict[str, Path]:
    """Each source of the book at `root`, by its path from there."""
    found = [file for pattern in _FILES for file in root.glob(pattern)]
    found += [file for folder in _FOLDERS for file in (root / folder).rglob("*")]
    named = {file.relative_to(root).as_posix(): file for file in found if file.is_file()}
    return {
        name: named[name]
        for name in sorted(named)
        if not any(part.startswith(_LEFT_OUT) for part in name.split("/"))
    }
