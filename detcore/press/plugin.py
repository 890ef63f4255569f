"""The MkDocs plugin: it only passes MkDocs's events on to a `Build`.

The i18n plugin runs a second, nested build for Thai with the same configuration, so most events
come twice. The book is read and run once, and the site is finished when the outer build ends.
"""

import contextlib
import logging
from pathlib import Path
from typing import Any, Literal

import markdown_exec
from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from detcore.book import Book
from detcore.handbook import assets
from detcore.press.api_pages import ApiPages
from detcore.press.build import Build, Options
from detcore.press.conversions import Conversions
from detcore.press.execution.results import results_folder
from detcore.press.faults import report
from detcore.press.pages.facts import FACTS_FOLDER
from detcore.press.pages.rendering import outline
from detcore.press.serving import watched_paths
from detcore.wording import InputError

log = get_plugin_logger("handbook")


class HandbookConfig(Config):  # type: ignore[no-untyped-call]
    time_limit = config_options.Type((int, float), default=60)  # seconds for each cell


class HandbookPlugin(BasePlugin[HandbookConfig]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self.options = Options()
        self.build: Build
        self._api_pages: ApiPages
        self._conversions: Conversions
        self._depth = 0
        self._path = ""

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self.options = Options(draft=command == "serve")

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        self._depth += 1
        if self._depth > 1:
            return
        book = Book(Path(config.config_file_path).resolve().parent)
        self.build = Build(book, Path(config.site_dir), self.options, self.config.time_limit)
        if "markdown-exec" not in config.plugins or config.use_directory_urls:
            raise PluginError(
                "mkdocs.yml needs the `markdown-exec` plugin and `use_directory_urls: false`."
            )
        try:
            self.build.start()
        except InputError as error:
            raise PluginError(str(error)) from error
        self._api_pages = ApiPages(self.build.manuscript)
        if mkdocstrings := config.plugins.get("mkdocstrings"):
            mkdocstrings.config["enable_inventory"] = (
                False  # a reused page would be missing from it
            )
        config.site_dir = str(self.build.staging.folder)
        config.markdown_extensions.append(self.build.pieces)  # type: ignore[arg-type]
        markdown_exec.formatters["python"] = self._format_example
        # Links are checked in the finished site, with their lines; a missing page is a fault.
        links = config.validation.links
        links.not_found = links.anchors = logging.DEBUG
        links.absolute_links = links.unrecognized_links = logging.DEBUG
        if assets.has_runtime(book):
            script = config_options.ExtraScriptValue(assets.SHELL_SCRIPT)
            script.defer = True
            config.extra_javascript.append(script)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        has_own_search = "material/search" not in config.plugins
        for file in list(files):
            is_unused = has_own_search and assets.UNUSED_THEME_FILES.search(file.src_uri)
            if is_unused or file.src_uri.startswith(f"{FACTS_FOLDER}/"):
                files.remove(file)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        needs_anchors = self._api_pages.need_anchors
        self._conversions = Conversions(self.build, config, files, needs_anchors=needs_anchors)

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        self._path = page.file.src_uri
        markdown = self.build.markdown(self._path, page.file.dest_uri)
        is_reused = self._api_pages.has(page)
        return outline(self.build.manuscript.pages[self._path]) if is_reused else markdown

    @event_priority(-200)
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        self._conversions.take_over(page, markdown)

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, **_: Any) -> str:
        if self._api_pages.has(page):
            html = self._api_pages.restore(page)
            if mkdocstrings := config.plugins.get("mkdocstrings"):
                mkdocstrings.get_handler("python")  # so that it writes its styles
            self.build.note_content(page.file.src_uri, page.file.dest_uri, html)
            return html
        self.build.note_content(page.file.src_uri, page.file.dest_uri, html)
        return html + self.build.ending

    @event_priority(-200)
    def on_env(self, env: Environment, /, *, files: Files, **_: Any) -> None:
        for file in files.documentation_pages():
            if file.page:
                self._api_pages.note(file.page)
        # Jinja checks each compiled template against its source.
        with contextlib.suppress(OSError):
            folder = results_folder(self.build.book)
            folder.mkdir(parents=True, exist_ok=True)
            env.bytecode_cache = FileSystemBytecodeCache(str(folder))

    @event_priority(-200)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._depth -= 1
        if self._depth:
            return
        config.site_dir = str(self.build.staging.site)
        if not self.build.has_warnings_about_pages:
            self._api_pages.keep()
        try:
            is_published = self.build.finish()
        except InputError as error:
            raise PluginError(str(error)) from error
        finally:
            self.build.close()
        if not is_published:
            raise PluginError(f"{report(self.build.faults)}\n\nThe site was left as it was.")
        if self.build.faults:
            log.info(report(self.build.faults))
        elif self.build.mention:
            log.info(self.build.mention)

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        for path in watched_paths(self.build.book):
            server.watch(str(path))

    def on_build_error(self, *, error: Exception) -> None:
        self.on_shutdown()

    def on_shutdown(self) -> None:
        if self._depth:
            self._depth = 0
            self.build.close()

    def _format_example(self, code: str, **_: Any) -> str:
        """markdown-exec's formatter for Python. The code has run already, in a child process."""
        html = self.build.pieces.run(code.strip())
        if html == code.strip():
            self.build.refuse_stray_example(self._path)
            return ""
        return f"{html}\n" if html else "<!-- a hidden example -->"
