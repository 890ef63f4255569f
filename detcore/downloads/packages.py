"""npm packages through Deno and wheels through pip, each checked against its lock file."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from deno import find_deno_bin  # type: ignore[import-untyped]

from detcore.downloads.cache import cache_folder, cached_folder, content_key
from detcore.wording import InputError, t

BROWSER_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")


class DownloadError(InputError):
    """A package could not be fetched, or was not the one that the lock file names."""


def run_deno(
    *arguments: str | Path,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    capture: bool = True,
) -> str:
    """Run Deno and return what it printed. Without `capture`, it prints to standard error.

    Raises `RuntimeError`, holding Deno's messages, if it fails.
    """
    defaults = {
        "DENO_DIR": str(cache_folder() / "deno"),
        "DENO_NO_UPDATE_CHECK": "1",
        "DENO_NO_PROMPT": "1",
        "NO_COLOR": "1",
    }
    command = [find_deno_bin(), *map(str, arguments)]
    return _run(command, cwd=cwd, env=os.environ | defaults | dict(env or {}), capture=capture)


def node_modules(project: Path) -> Path:
    """A `node_modules` folder, in the cache, with what the `deno.lock` in `project` names."""
    lock = project / "deno.lock"
    imports = json.loads((project / "deno.json").read_bytes())["imports"]
    # Hoisted packages are plain folders. Linked ones would break on Windows when renamed.
    install = json.dumps(
        {"imports": imports, "nodeModulesDir": "manual", "nodeModulesLinker": "hoisted"},
        sort_keys=True,
    )

    def download(folder: Path) -> None:
        (folder / "deno.json").write_text(install, encoding="utf-8")
        shutil.copyfile(lock, folder / "deno.lock")
        _announce(lock)
        # A store of its own, since Deno would trust and hard-link a damaged file in a shared one.
        with tempfile.TemporaryDirectory(dir=folder) as store:
            try:
                run_deno("install", "--frozen", cwd=folder, env={"DENO_DIR": store}, capture=False)
            except RuntimeError as error:
                raise _failure(lock) from error

    return cached_folder("npm", content_key(install, lock), download) / "node_modules"


def wheels(lock_file: Path, *, browser: bool = False, options: Sequence[str] = ()) -> Path:
    """A folder, in the cache, with one wheel for each line of a hashed requirements file.

    `browser` asks for Pyodide's wheels. `options` are passed on to `pip download`.
    """
    options = [*(BROWSER_PLATFORM if browser else ()), *options]

    def download(folder: Path) -> None:
        _announce(lock_file)
        pip = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check"]
        checked = ["--require-hashes", "--no-deps", "--only-binary=:all:", "--retries=2"]
        try:
            _run([*pip, *checked, *options, "-r", str(lock_file), "-d", str(folder)], capture=False)
        except RuntimeError as error:
            raise _failure(lock_file) from error

    return cached_folder("wheels", content_key(lock_file, *options), download)


def _run(
    command: Sequence[str],
    *,
    capture: bool,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
) -> str:
    standard_error = 2  # progress must stay out of a command's results
    finished = subprocess.run(
        command,
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE if capture else standard_error,
        stderr=subprocess.PIPE if capture else None,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if finished.returncode:
        printed = f"{finished.stdout}{finished.stderr}" if capture else ""
        raise RuntimeError(f"{' '.join(command)} exited with {finished.returncode}\n{printed}")
    return finished.stdout or ""


def _announce(lock: Path) -> None:
    print(f"Downloading the packages in {lock.name} (once) into {cache_folder()}", file=sys.stderr)


def _failure(lock: Path) -> DownloadError:
    return DownloadError(
        t(
            "{lock}: its packages could not be downloaded, or did not match their checksums (the "
            "cause is printed above). Nothing was kept. The first use needs a network: connect "
            "and try again.",
            lock=lock,
        )
    )
