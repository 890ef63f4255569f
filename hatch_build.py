"""Puts the book's sources into the wheel, as `detcore/book_sources`."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BookSources(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":  # it reads the checkout itself; a copy would go stale
            return
        root = Path(self.root)
        source_files = runpy.run_path(str(root / "detcore/press/sources.py"))["source_files"]
        for name, file in source_files(root).items():
            build_data["force_include"][str(file)] = f"detcore/book_sources/{name}"
