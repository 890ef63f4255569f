import ast
import subprocess
import sys
from pathlib import Path

import detcore

LAYERS = [
    "wording", "book", "arrays", "boxes", "anchors", "detections", "suppression", "detectors",
    "census", "evaluation", "formats", "figures", "report", "samples", "live", "scenes",
    "downloads", "inference", "handbook", "cli",
]  # fmt: skip
# Inside one function each: `evaluate` given files, and the tables that a notebook shows.
ON_DEMAND = {
    "detections.py imports figures",
    "evaluation/result.py imports formats",
    "evaluation/result.py imports figures",
    "evaluation/result.py imports report",
}
PACKAGE = Path(detcore.__file__).parent


def parts_imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                package, part, *_ = f"{prefix}{alias.name}.".split(".")
                if package == "detcore" and part in LAYERS:
                    yield part


def test_a_part_imports_only_the_parts_above_it():
    upward = [
        f"{path.relative_to(PACKAGE)} imports {imported}"
        for path in PACKAGE.rglob("*.py")
        if not (part := path.relative_to(PACKAGE).parts[0].removesuffix(".py")).startswith("__")
        for imported in parts_imported(path)
        if LAYERS.index(imported) > LAYERS.index(part)
    ]
    assert set(upward) == ON_DEMAND


def test_importing_detcore_loads_only_numpy():
    code = (
        "import sys; before = set(sys.modules); import detcore;"
        "print(*sorted({m.split('.')[0] for m in set(sys.modules) - before}"
        " - sys.stdlib_module_names))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if not name.startswith("_")] == ["detcore", "numpy"]
