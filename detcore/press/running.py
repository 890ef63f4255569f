"""Run MkDocs on a book from Python, as the `detcore` commands do."""

import gc
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mkdocs.commands.build import build as run_mkdocs
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, MkDocsException

from detcore.book import Book
from detcore.press.build import Build
from detcore.press.plugin import PressPlugin
from detcore.press.settings import Options, Settings
from detcore.press.site.staging import Staging
from detcore.wording import InputError


def read_settings(book: Book) -> Settings:
    with _explained(book):
        config, plugin = _configured(book, None)
        return plugin.settings(config)


def site_folder(book: Book, site: Path | None) -> Path:
    """Where `publish_site` would put it."""
    with _explained(book):
        return Path(_configured(book, site)[0].site_dir)


def run_build(book: Book, site: Path, options: Options) -> Build:
    """Build into `site`, which is emptied first."""
    with _explained(book):
        return _run(*_configured(book, site), options)


def publish_site(book: Book, site: Path | None, options: Options) -> tuple[Build, Path | None]:
    """Build the book, and make it the site unless it has faults. Returns the site's folder if so.

    With no `site`, the folder is the one that `mkdocs.yml` names.
    """
    with _explained(book):
        config, plugin = _configured(book, site)
        staging = Staging(Path(config.site_dir))
        with staging.opened():
            config.site_dir = str(staging.folder)
            build = _run(config, plugin, options)
            if build.faults and not options.draft:
                return build, None
            staging.publish()
    return build, staging.site


def _configured(book: Book, site: Path | None) -> tuple[MkDocsConfig, PressPlugin]:
    config = load_config(str(book.config), site_dir=site and str(site.resolve()), strict=False)
    for plugin in config.plugins.values():
        if isinstance(plugin, PressPlugin):
            return config, plugin
    raise InputError(f"{book.config}: add `press` to its plugins.")


def _run(config: MkDocsConfig, plugin: PressPlugin, options: Options) -> Build:
    config.plugins.on_startup(command="serve" if options.preview else "build", dirty=options.dirty)
    plugin.options = replace(options, staged=True)
    gc.set_threshold(50_000)  # a build keeps most of what it makes, so seeking garbage is wasted
    try:
        run_mkdocs(config, dirty=options.dirty)
    finally:
        config.plugins.on_shutdown()
    return plugin.build


@contextmanager
def _explained(book: Book) -> Iterator[None]:
    """MkDocs logs the reason and raises only `Abort`, once for each nested build."""
    errors, logger = _Errors(), logging.getLogger("mkdocs")
    logger.addHandler(errors)
    try:
        yield
    except MkDocsException as raised:
        error: BaseException = raised
        while isinstance(error, Abort) and error.__context__:
            error = error.__context__
        if isinstance(error.__cause__, InputError):
            raise error.__cause__ from None
        said = dict.fromkeys([*errors.messages, str(error)])
        raise InputError(f"{book.config}: {' '.join(said)}") from None
    finally:
        logger.removeHandler(errors)


class _Errors(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())
