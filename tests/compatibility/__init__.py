"""Holds the site's scripts and styles to the oldest browsers that Pyodide runs on."""

import json
import shutil
import tempfile
from pathlib import Path

from detcore.downloads import node_modules, run_deno
from detcore.press.runtime.scripts import SHELL, bundled_scripts

CHECKER = Path(__file__).parent
ROOT = CHECKER.parents[1]
STAND_INS = SHELL / "stand-ins.ts"
ADVICE = (
    "Use something older. Or, in a script, call it as `thing.call?.()` or add it to stand-ins.ts; "
    "in a style sheet, put it inside `@supports`."
)
# What else may be used, by MDN's name for it, and what a browser that lacks it does.
ALLOWED = {
    "api.DecompressionStream": "says that it is too old for Python",
    "api.Worker.Worker.options_type_parameter": "says that it is too old for Python",
    "api.Element.touchstart_event": "has no touch screen",
    "api.HTMLVideoElement.playsInline": "plays a video in its place anyway",
    "api.OffscreenCanvasRenderingContext2D.imageSmoothingQuality": "smooths in its own way",
    "css.properties.break-after.avoid": "may print a heading at the foot of a page",
    "css.properties.font-family.math": "takes the next font",
    "css.properties.print-color-adjust": "reads the -webkit- twin beside it",
    "css.properties.user-select": "reads the -webkit- twin beside it",
    "css.properties.text-wrap": "wraps a heading as it does a paragraph",
    "css.types.color.color-mix": "leaves out a tint",
}


def shipped_files():
    """The shell's sources, its bundles with other people's code in them, and every style sheet."""
    sources = [file for file in SHELL.rglob("*.[tj]s") if file.parent != SHELL / "python/build"]
    styles = [
        file for folder in ("detcore", "overrides") for file in (ROOT / folder).rglob("*.css")
    ]
    return [*sorted(sources), *bundled_scripts().values(), *sorted(styles)]


def too_new(files):
    """A line for each use of something that one of those browsers lacks."""
    named = dict.fromkeys([STAND_INS, *files])
    # Deno wants node_modules beside the script, and the checkout is to stay clean.
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(CHECKER, Path(scratch, "checker"))
        (folder / "node_modules").symlink_to(node_modules(CHECKER))
        installed = ("--no-lock", "--node-modules-dir=manual")
        allowed = ("--allow-read", "--allow-env", "--allow-sys")
        found = json.loads(run_deno("run", *installed, *allowed, "main.mjs", *named, cwd=folder))
    supplied = (use["feature"] for use in found if Path(use["file"]) == STAND_INS)
    usable = tuple(f"{feature}." for feature in (*ALLOWED, *supplied))
    return [
        "{file}:{line}: {feature} needs {needs}".format(**use)
        for use in found
        if not f"{use['feature']}.".startswith(usable)
    ]
