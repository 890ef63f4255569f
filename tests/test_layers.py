import ast
import re
import subprocess
import sys

import pytest

from detcore.book import PACKAGE, packaged_book

SHARED = ["book", "wording", "picture_files", "pixels", "downloads", "own_files"]
LIBRARY = [
    "arrays", "boxes", "anchors", "assignment", "detections", "suppression", "detectors", "census",
    "evaluation", "formats", "report", "samples", "scenes", "inference", "training",
]  # fmt: skip
MEETING = ["handbook", "live", "cli"]
BOOK_PACKAGES = ("mkdocs", "markdown", "material", "jinja2", "pygments", "latex2mathml")


def imports(*parts):
    """(file, module) for each import in these parts of detcore, at any depth of the code."""
    for part in parts:
        for path in [*PACKAGE.glob(f"{part}.py"), *(PACKAGE / part).rglob("*.py")]:
            if "blank" in path.relative_to(PACKAGE).parts:
                continue
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                    yield from ((path.name, f"{prefix}{alias.name}") for alias in node.names)


def within(module, parts):
    return any(f"{module}.".startswith(f"detcore.{part}.") for part in parts)


def loaded_by(code, cwd=None):
    script = f"import sys\n{code}\nprint('\\n', *sys.modules)"
    said = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=cwd)
    return said.splitlines()[-1].split()


def test_every_part_has_a_side():
    parts = {path.stem for path in PACKAGE.iterdir() if not path.name.startswith("__")}
    assert parts <= {*SHARED, *LIBRARY, *MEETING, "figures", "locale", "press", "py"}


def test_the_engine_imports_nothing_about_detection():
    found = list(imports("press", *SHARED))
    assert any(within(module, ["wording"]) for _, module in found)
    assert [one for one in found if within(one[1], LIBRARY + MEETING)] == []


def test_building_a_blank_book_loads_nothing_about_detection(tmp_path):
    code = "from detcore.cli import main\nmain(['new', '.', '--blank'])\nassert not main(['build'])"
    loaded = loaded_by(code, tmp_path)
    assert "detcore.press.plugin" in loaded
    assert [module for module in loaded if within(module, [*LIBRARY, "handbook"])] == []


def test_the_library_imports_nothing_about_mkdocs():
    found = imports(*LIBRARY, *SHARED, "figures")
    assert [
        (file, module)
        for file, module in found
        if module.startswith(BOOK_PACKAGES) or within(module, ["press", *MEETING])
    ] == []


def test_evaluating_loads_none_of_the_books_or_the_detectors_packages():
    loaded = loaded_by("import detcore.cli.evaluate")
    assert "detcore.formats" in loaded
    heavy = (*BOOK_PACKAGES, "babel", "onnx", "PIL", "detcore.press")
    assert [module for module in loaded if module.startswith(heavy)] == []


def test_comparing_arrays_loads_no_reader():
    # In the browser, the readers' packages come only with the lab that reads files.
    loaded = loaded_by(
        "from detcore import compare, evaluation, report\n"
        "found = evaluation.DetectionSet.from_arrays([[0, 0, 1, 1]], [1])\n"
        "report.comparison_body(compare(evaluation.Truth.from_arrays(found.boxes), found, found))"
    )
    assert [module for module in loaded if within(module, ["formats"])] == []


def test_the_ideas_need_only_numpy():
    code = "import detcore\ndetcore.nms, detcore.iou, detcore.ssd_anchors, detcore.boxes"
    tops = {module.split(".")[0] for module in {*loaded_by(code)} - {*loaded_by("")}}
    assert {top for top in tops - sys.stdlib_module_names if top[0] != "_"} == {"detcore", "numpy"}


def test_no_word_of_detcore_is_chosen_before_its_language_is():
    early = []
    for path in PACKAGE.rglob("*.py"):
        waiting = [ast.parse(path.read_text(encoding="utf-8"))]
        for node in waiting if "blank" not in path.parts else ():
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("t", "t_as", "plural"):
                early.append(f"{path.name}:{node.lineno}")
            if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
                waiting += ast.iter_child_nodes(node)
    assert early == []


@pytest.mark.parametrize("folder", [PACKAGE, packaged_book().examples, packaged_book().models])
def test_thai_words_are_in_the_catalogues_and_not_in_code(folder):
    # These hold Thai as data: shop signs that are drawn, and column names that are read.
    data = {"lettering.py", "heavy_vehicles.py", "csv_header.py"}
    files = (path for path in folder.rglob("*") if path.suffix in (".py", ".ts", ".html", ".toml"))
    thai = [path.name for path in files if re.search("[ก-ฮ]", path.read_text(encoding="utf-8"))]
    assert set(thai) - data == set()
