"""Deno's formatter, linter and type checker over the shell: `python -m tests.check_typescript`.

Then the scripts and styles are held to the oldest supported browsers.
With `--fix`, the formatter rewrites the files first.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from detcore.downloads import node_modules, run_deno
from detcore.press.runtime.scripts import SHELL
from tests.compatibility import ADVICE, shipped_files, too_new


def main() -> None:
    if "--fix" in sys.argv:
        run_deno("fmt", cwd=SHELL)
    # Deno wants node_modules beside deno.json, and the checkout is to stay clean.
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(SHELL, Path(scratch, "shell"))
        shutil.copytree(node_modules(SHELL), folder / "node_modules", ignore=_not_for_types)
        installed = ("--no-lock", "--node-modules-dir=manual")
        for command in (("fmt", "--check"), ("lint",), ("check", *installed, ".")):
            try:
                run_deno(*command, cwd=folder)
            except RuntimeError as error:
                sys.exit(str(error).replace(folder.as_uri(), "detcore/press/shell"))
    if faults := too_new(shipped_files()):
        sys.exit("\n".join([*faults, ADVICE]))


_not_for_types = shutil.ignore_patterns("*.wasm", "*.map", "*.woff2", "*.data", "@esbuild")

if __name__ == "__main__":
    main()
