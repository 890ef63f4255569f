"""The TypeScript shell, bundled by esbuild from the packages that `deno.lock` pins."""

import json
import os
import subprocess
from pathlib import Path

from detcore.downloads import cached_folder, content_key, node_modules
from detcore.wording import InputError

SHELL = Path(__file__).parents[1] / "shell"
WORKER = "python-worker"
_INPUTS = "inputs.json"


def bundled_scripts() -> dict[str, Path]:
    """Classic scripts by name: `shell`, `service-worker` and `WORKER`."""
    return {script.stem: script for script in sorted(_bundle_folder().glob("*.js"))}


def bundled_packages() -> list[str]:
    """The npm packages whose code is inside those scripts."""
    inputs = json.loads((_bundle_folder() / _INPUTS).read_bytes())["inputs"]
    paths = [
        path.split("node_modules/")[-1].split("/") for path in inputs if "node_modules" in path
    ]
    return sorted({"/".join(path[: 2 if path[0].startswith("@") else 1]) for path in paths})


def _bundle_folder() -> Path:
    key = content_key(SHELL, Path(__file__))
    return cached_folder("shell", key, _bundle)


def _bundle(folder: Path) -> None:
    packages = node_modules(SHELL)
    entries = {
        "shell": "main.ts",
        "service-worker": "offline/worker.ts",
        WORKER: "python/worker/main.ts",
    }
    esbuild = next(path for path in packages.glob("@esbuild/**/esbuild*") if path.is_file())
    finished = subprocess.run(
        [
            esbuild,
            *(f"{name}={entry}" for name, entry in entries.items()),
            *("--bundle", "--minify", "--format=iife", "--log-level=error"),
            "--target=es2020",  # so that an old browser gets far enough to say that it is old
            *("--external:node:*", "--external:ws"),  # Pyodide imports these only under Node
            f"--outdir={folder}",
            f"--metafile={folder / _INPUTS}",
        ],
        cwd=SHELL,
        env=os.environ | {"NODE_PATH": str(packages)},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if finished.returncode:
        raise InputError(f"{SHELL}: the TypeScript could not be bundled.\n{finished.stderr}")
