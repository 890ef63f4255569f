"""Class names for numbered classes: `data.yaml`, `.names`, `classes.txt` or a COCO file."""

from pathlib import Path
from typing import Any

from detcore.formats import files
from detcore.formats.coco import read_coco_listings
from detcore.formats.files import at_line, read_text, refusal
from detcore.formats.side_files import is_side_file
from detcore.formats.table import Listing, as_id, tidy
from detcore.wording import t

LIST_FILES = ("classes.txt", "predefined_classes.txt", "_darknet.labels")
YAML_SUFFIXES = (".yaml", ".yml")
_MAX_YAML_BYTES = 2_000_000


def read_class_list(path: Path, encoding: str) -> Listing:
    if path.suffix.lower() == ".json":
        listing = read_coco_listings(path, encoding)[1]
    elif path.suffix.lower() in YAML_SUFFIXES:
        listing = _yaml_classes(read_yaml(path, encoding).get("names"))
    else:
        lines = read_text(path, encoding).rstrip().splitlines()
        # A blank line still takes its number, as it does in Darknet.
        names = [tidy(line) or str(number) for number, line in enumerate(lines)]
        listing = Listing(names, range(len(names)))
    if not listing.names:
        raise refusal(
            path,
            t(
                "there are no class names here. Give a data.yaml with `names`, a text file with "
                'one name a line, or a COCO file with "categories".'
            ),
        )
    return listing


def class_list_in(folder: Path, encoding: str) -> Path | None:
    """The file in this folder that names the classes, if there is one."""
    found = data_yaml_in(folder, encoding)
    lists = [*sorted(folder.glob("*.names")), *(folder / name for name in LIST_FILES)]
    return found or next((path for path in lists if path.is_file() and _is_list(path)), None)


def _is_list(path: Path) -> bool:
    """`classes.txt` may be the label file of a picture of that name."""
    return path.suffix != ".txt" or is_side_file(path)


def data_yaml_in(folder: Path, encoding: str) -> Path | None:
    """A YAML file that describes a data set, unlike the `args.yaml` of a run."""
    paths = [path for suffix in YAML_SUFFIXES for path in folder.glob(f"*{suffix}")]
    paths.sort(key=lambda path: (path.stem != "data", path.name))
    lines = ((path, f"\n{read_text(path, encoding)}") for path in paths if path.name[0] != ".")
    return next((path for path, text in lines if "\nnames" in text), None)


def read_yaml(path: Path, encoding: str) -> dict[str, Any]:
    """Every value stays text, so that the class `no` or `007` is not changed."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    files.check_limit(path, path.stat().st_size, _MAX_YAML_BYTES, t("bytes"))
    text = read_text(path, encoding)
    try:
        document = YAML(typ="base", pure=True).load(text)
    except (YAMLError, RecursionError, TypeError) as error:
        mark = getattr(error, "problem_mark", None)
        raise refusal(
            at_line(path, mark.line + 1) if mark else path,
            t(
                "the YAML is broken. Check its brackets and quotation marks, and indent with "
                "spaces."
            ),
        ) from None
    return document if isinstance(document, dict) else {}


def _yaml_classes(names: object) -> Listing:
    entries = dict(enumerate(names)) if isinstance(names, list) else names
    if not isinstance(entries, dict) or not all(isinstance(n, str) for n in entries.values()):
        return Listing()
    return Listing(
        [tidy(name) or str(key) for key, name in entries.items()], [as_id(key) for key in entries]
    )
