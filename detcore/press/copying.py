"""Write a new book: an editable copy of the handbook, or a blank one."""

import json
import shutil
from pathlib import Path

from detcore.book import Book
from detcore.press.sources import source_files
from detcore.wording import InputError

_BLANK = Book(Path(__file__).with_name("blank"))
_GITIGNORE = "/site/\n/.site.building/\n/.cache/\n__pycache__/\n"


def write_blank_book(folder: Path) -> None:
    """It is named after its folder, so that its readers' edits are kept apart from other books'."""
    copy_book(_BLANK, folder)
    config = folder / "mkdocs.yml"
    named = config.read_text(encoding="utf-8").replace('"blank"', json.dumps(folder.resolve().name))
    config.write_bytes(named.encode())
    shutil.copyfile(_BLANK.root / "README.md", folder / "README.md")


def copy_book(book: Book, folder: Path) -> None:
    """Copy the sources into a new or empty folder. If that fails, none of them is left there."""
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} exists and is not an empty folder. Give a new name.")
    files = source_files(book.root)
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name, file in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / name)  # not its mode: a package's files may be read-only
        (folder / ".gitignore").write_bytes(_GITIGNORE.encode())
    except BaseException:
        for written in (folder / name.partition("/")[0] for name in files):
            if written.is_dir():
                shutil.rmtree(written)
            written.unlink(missing_ok=True)
        raise
