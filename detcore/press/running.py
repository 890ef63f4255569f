"""Run MkDocs on a book from Python, as `detcore build` and `detcore check` do."""

import logging
from pathlib import Path

from mkdocs.commands.build import build as run_mkdocs
from mkdocs.config import load_config
from mkdocs.exceptions import Abort, MkDocsException, PluginError

from detcore.book import Book
from detcore.press.build import Build, Options
from detcore.press.plugin import HandbookPlugin
from detcore.wording import InputError


class BookRefusedError(Exception):
    """The book has faults, which the message lists. The site was left as it was."""


def build_site(book: Book, site: Path, options: Options | None = None) -> Build:
    """Build the book into `site`, and return the finished build."""
    problems = _Problems()
    logger = logging.getLogger("mkdocs")
    logger.addHandler(problems)
    try:
        config = load_config(str(book.config), site_dir=str(site.resolve()), strict=False)
        plugin = config.plugins.get("handbook")
        if not isinstance(plugin, HandbookPlugin):
            raise InputError(f"{book.config}: add `handbook` to its plugins.")
        config.plugins.on_startup(command="build", dirty=False)
        plugin.options = options or Options()
        try:
            run_mkdocs(config)
        finally:
            config.plugins.on_shutdown()
    except MkDocsException as error:
        raise _explained(error, book, problems.messages) from None
    finally:
        logger.removeHandler(problems)
    return plugin.build


def _explained(error: BaseException, book: Book, logged: list[str]) -> Exception:
    """MkDocs logs the reason and raises only `Abort`, once for each nested build."""
    while isinstance(error, Abort) and error.__context__:
        error = error.__context__
    if not isinstance(error, PluginError):
        return InputError(f"{book.config}: {' '.join([*logged, str(error)])}")
    return error.__cause__ if isinstance(error.__cause__, InputError) else BookRefusedError(error)


class _Problems(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())
