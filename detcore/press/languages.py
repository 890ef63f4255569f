"""The book's languages, as `mkdocs.yml` gives them, and which of them a file is in."""

from dataclasses import dataclass
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

from detcore.wording import ENGLISH


@dataclass(frozen=True)
class Languages:
    """`codes` starts with the language that the others are translated from.

    `unbuilt` are listed in `mkdocs.yml` but switched off. With `in_folders`, a page is
    `th/name.md` rather than `name.th.md`.
    """

    codes: tuple[str, ...] = (ENGLISH,)
    unbuilt: tuple[str, ...] = ()
    in_folders: bool = False

    @classmethod
    def of(cls, config: MkDocsConfig) -> "Languages":
        """Those of the `i18n` plugin; without it, the theme's one."""
        if not (i18n := config.plugins.get("i18n")):
            return cls((str(config.theme.get("language") or config.theme.locale),))
        listed = sorted(i18n.config["languages"], key=lambda language: not language.default)
        built = tuple(language.locale for language in listed if language.build)
        unbuilt = tuple(language.locale for language in listed if not language.build)
        return cls(built, unbuilt, i18n.config["docs_structure"] == "folder")

    @property
    def original(self) -> str:
        return self.codes[0]

    def split(self, path: str) -> tuple[str, str]:
        """What a page's translations have in common, and its language.

        >>> Languages(("en", "th")).split("chapters/06-nms.th.md")
        ('chapters/06-nms', 'th')
        """
        stem = path.removesuffix(".md")
        if self.in_folders:
            code, _, name = stem.partition("/")
        else:
            name, _, code = stem.rpartition(".")
        return (name, code) if name and code in self.codes + self.unbuilt else (stem, self.original)

    def path_of(self, name: str, code: str) -> str:
        if self.in_folders:
            return f"{code}/{name}.md"
        return f"{name}.md" if code == self.original else f"{name}.{code}.md"


def language_links(config: MkDocsConfig, page: Page | None) -> list[tuple[str, str, str]]:
    """The code, own name and address of this page in each other language."""
    if not (i18n := config.plugins.get("i18n")):
        return []
    twins = getattr(page and page.file, "alternates", {})
    return [
        (one.locale, one.name, twins[one.locale].url if one.locale in twins else _home(one))
        for one in i18n.config["languages"]
        if one.build and one.locale != getattr(i18n, "current_language", None)
    ]


def _home(language: Any) -> str:
    return "index.html" if language.default else f"{language.locale}/index.html"


def language_name(code: str, said_in: str = ENGLISH) -> str:
    """
    >>> language_name("th")
    'Thai'
    """
    from babel import Locale, UnknownLocaleError

    try:
        named, speaker = (Locale.parse(one.replace("-", "_")) for one in (code, said_in))
    except (UnknownLocaleError, ValueError):
        return code
    return named.get_display_name(speaker) or code
