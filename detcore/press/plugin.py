"""The MkDocs plugin: it fits a `Build` to MkDocs's events and configuration.

The i18n plugin runs a nested build for each further language, so most events come once for each.
The book is read and run once, and the site is finished when the outer build ends.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Literal

from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority, get_plugin_logger
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from detcore.book import Book
from detcore.press.build import Build
from detcore.press.changes import watched_paths
from detcore.press.faults import report
from detcore.press.languages import Languages, language_links
from detcore.press.numbers.differences import summary
from detcore.press.pages.facts import FACTS_FOLDER
from detcore.press.pages.rendering import Pieces
from detcore.press.settings import Options, Settings
from detcore.press.site import assets, search, staging
from detcore.press.site.complaints import missing_pages
from detcore.press.site.writing import PageWriter
from detcore.press.subject import Subject
from detcore.wording import InputError, localise

log = get_plugin_logger("press")


class PressConfig(Config):  # type: ignore[no-untyped-call]
    name = config_options.Type(str, default="")
    whole_site = config_options.Type(bool, default=False)
    manual = config_options.ListOfItems(config_options.Type(str), default=[])
    time_limit = config_options.Type((int, float), default=60)


class PressPlugin(BasePlugin[PressConfig]):  # type: ignore[no-untyped-call]
    subject = Subject()

    def __init__(self) -> None:
        self.options = Options()
        self.build: Build
        self._earlier: Build | None = None
        self._writer: PageWriter
        self._pieces = Pieces()
        self._depth = 0

    def settings(self, config: MkDocsConfig) -> Settings:
        root = Path(config.config_file_path).resolve().parent
        docs_folder = Path(os.path.relpath(Path(config.docs_dir).resolve(), root)).as_posix()
        return Settings(
            Book(root, docs_folder),
            Languages.of(config),
            self.subject,
            self.config.name or config.site_name,
            self.config.whole_site,
            self.config.whole_site and config.theme.name == "material",
            tuple(self.config.manual),
            self.config.time_limit,
            config.exclude_docs,
        )

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        is_served = command == "serve"
        self.options = Options(draft=is_served, preview=is_served, dirty=dirty)

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        self._depth += 1
        if self._depth == 1:
            with _as_plugin_error():
                self.build = Build(self.settings(config), self.options, Path(config.site_dir))
            _configure(config, self.build.settings, self._pieces)
        self._listen()

    @event_priority(-200)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """MkDocs empties the site's folder next, so whatever can be refused by now is."""
        build, options = self.build, self.options
        if self._depth == 1:
            is_in_place = not (options.staged or options.preview)
            with _as_plugin_error():
                if is_in_place and build.settings.whole_site:
                    staging.refuse_emptying(build.site)
                earlier, self._earlier = self._earlier if options.preview else None, None
                build.start(earlier)
            if is_in_place and build.faults:
                raise PluginError(f"{report(build.faults)}\n\nThe site was left as it was.")
            if is_in_place and build.settings.whole_site:
                staging.claim(build.site)
            if options.dirty:
                build.keep_unchanged_pages(earlier)
        build.warnings.pause()  # MkDocs is about to warn that it keeps unchanged pages

    @event_priority(100)
    def _leave_out_sources(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._listen()
        has_own_search = self.build.settings.has_theme and "material/search" not in config.plugins
        for file in list(files):
            path = file.src_uri
            is_fact = path.startswith(f"{FACTS_FOLDER}/") and path.endswith(".toml")
            is_unused = has_own_search and (
                path == search.SYNONYMS or assets.UNUSED_THEME_FILES.search(path)
            )
            if is_fact or is_unused or path in self.build.manuscript.set_aside:
                files.remove(file)

    @event_priority(-200)
    def _begin_writing(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._writer = PageWriter(self.build, self._language(config), files, self._pieces)

    on_files = CombinedEvent(_leave_out_sources, _begin_writing)

    @event_priority(-200)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        if self.build.settings.whole_site:
            self.build.other_faults += missing_pages(nav, self.build.settings.book)
        for page in nav.pages:  # one that is not written again is not read either
            if (kept := self.build.pages.get(page.file.dest_uri)) and not page.file.is_modified():
                page.title = kept.title

    def on_page_read_source(self, /, *, page: Page, config: MkDocsConfig) -> str | None:
        self.build.warnings.file = f"{self.build.settings.book.docs_folder}/{page.file.src_uri}"
        return self._writer.markdown(page.file)

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, **_: Any) -> str:
        self.build.warnings.file = self.build.settings.book.config.name
        is_material = config.theme.name == "material"
        return self._writer.content(html, page.file, page.title or "", is_material=is_material)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, **_: Any) -> None:
        if self.build.settings.has_theme:
            env.globals["t"] = partial(localise, language=self._language(config))
            env.globals["language_links"] = partial(language_links, config)

    def on_post_template(self, output: str, /, *, template_name: str, **_: Any) -> str:
        return self._writer.output(output) if template_name.endswith(".html") else output

    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        return self._writer.output(output, page.file)

    @event_priority(-200)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        self._depth -= 1
        if self._depth:
            return
        build, options = self.build, self.options
        build.warnings.pause()
        with _as_plugin_error():
            build.finish()
        self._earlier = build if options.preview else None
        if options.staged:
            return
        if build.faults and not options.draft:
            raise PluginError(report(build.faults))
        if said := summary(build):
            log.info(said)

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        for path in watched_paths(self.build.settings.book):
            server.watch(str(path))

    def on_build_error(self, *, error: Exception) -> None:
        self.on_shutdown()

    def on_shutdown(self) -> None:
        if self._depth and hasattr(self, "build"):
            self.build.warnings.pause()
        self._depth = 0

    def _listen(self) -> None:
        if self.build.settings.whole_site:
            self.build.warnings.listen()

    def _language(self, config: MkDocsConfig) -> str:
        current = getattr(config.plugins.get("i18n"), "current_language", None)
        return current or self.build.settings.languages.original


def _configure(config: MkDocsConfig, settings: Settings, pieces: Pieces) -> None:
    config.markdown_extensions.append(pieces)  # type: ignore[arg-type]
    if len(settings.languages.codes) > 1 and "attr_list" not in config.markdown_extensions:
        config.markdown_extensions.append("attr_list")  # for the headings' shared ids
    styles = assets.styles(with_theme=settings.has_theme)
    config.extra_css = list(dict.fromkeys([*styles, *config.extra_css]))
    script = config_options.ExtraScriptValue(assets.SHELL_SCRIPT)
    script.defer = True
    config.extra_javascript.append(script)
    if settings.has_theme:
        config.theme.dirs.insert(1 if config.theme.custom_dir else 0, str(assets.THEME))
    if settings.whole_site:  # the build checks these itself, and gives their lines
        links = config.validation.links
        links.not_found = links.anchors = config.validation.nav.not_found = logging.DEBUG
        links.absolute_links = links.unrecognized_links = logging.DEBUG


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise PluginError(str(error)) from error
