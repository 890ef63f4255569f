"""One language's pages on their way through MkDocs: Markdown in, finished HTML out."""

from mkdocs.structure.files import File, Files

from detcore.press.build import Build
from detcore.press.languages import language_name
from detcore.press.pages.blocks import Listing
from detcore.press.pages.rendering import PageRenderer, Pieces, outline
from detcore.press.site import search
from detcore.press.site.assets import with_guard
from detcore.press.site.built import BuiltPage, anchors_in
from detcore.press.site.links import addresses_in
from detcore.wording import escape, speaking, t, t_as


class PageWriter:
    """`pieces` must be among the Markdown extensions."""

    def __init__(self, build: Build, language: str, files: Files, pieces: Pieces) -> None:
        self._build, self._language, self._pieces = build, language, pieces
        self._ending = ""
        listing = [
            path
            for path, sheet in build.manuscript.sheets.items()
            if any(isinstance(block, Listing) and block.id == "sources" for block in sheet.blocks)
        ]
        self._sources = next((file for file in files if file.src_uri in listing), None)

    def markdown(self, file: File) -> str | None:
        """None for a page that is none of the engine's business."""
        build = self._build
        page = build.manuscript.pages.get(file.src_uri)
        sheet = build.manuscript.sheets.get(file.src_uri)
        self._pieces.html, self._ending = [], ""
        built = build.pages[file.dest_uri] = BuiltPage(page, file.dest_uri, self._language)
        if page is None or page.role == "other":
            return None
        if sheet is None:
            built.is_outline = True
            return outline(page)
        root = "../" * file.dest_uri.count("/") or "./"
        sources_url = self._sources.url_relative_to(file) if self._sources else None
        renderer = PageRenderer(
            sheet, build.manuscript, self._pieces, lambda: build.notices, root, sources_url
        )
        with speaking(page.language):
            self._ending = renderer.ending()
            return renderer.markdown()

    def content(self, html: str, file: File, title: str, *, is_material: bool) -> str:
        built = self._build.pages[file.dest_uri]
        built.title = title
        if self._build.settings.has_theme:
            built.sections = search.read_sections(self._pieces.with_plain_blocks(html))
        if not (built.page and self._ending):
            return html
        built.addresses = addresses_in(html)
        html += self._ending
        if built.is_foreign:
            html = f'{self._notice(built)}<div lang="{escape(built.page.language)}">{html}</div>'
        # The styles and the shell look for the wrapper that Material gives a page.
        return html if is_material else f'<article class="md-typeset">{html}</article>'

    def output(self, html: str, file: File | None = None) -> str:
        """The whole file. One that is no page, such as `404.html`, has no `file`."""
        if built := file and self._build.pages.get(file.dest_uri):
            built.anchors = None if built.is_outline else anchors_in(html)
        return with_guard(html, self._language, self._build.settings.languages.codes)

    def _notice(self, built: BuiltPage) -> str:
        assert built.page
        with speaking(self._language):
            # The name is in the language of the sentence, which may have fallen back to English.
            name = language_name(
                built.page.language, t_as("the code of this catalogue's language", "en")
            )
            if built.page.role == "manual":
                said = t("This page is for developers, and is only in {language}.", language=name)
            else:
                said = t("This page is not translated yet, so it is in {language}.", language=name)
        return f'<p class="not-translated">{escape(said)}</p>'
