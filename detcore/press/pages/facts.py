"""Published figures, each kept once beside its source in `docs/facts/SOURCE.toml`."""

import re
import tomllib
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import msgspec

from detcore.book import Book
from detcore.press.faults import Fault, choose_from
from detcore.wording import InputError

FACTS_FOLDER = "facts"
FACT_ROOTS = ("fact", "cite")
_SHAPE = (
    'Give `short`, `citation`, an optional `url = "https://…"`, and under `[facts]` lines such as '
    '`name = { value = 74.3, where = "Table 1" }`.'
)


class Fact(msgspec.Struct, forbid_unknown_fields=True):
    value: Any
    where: str

    def __post_init__(self) -> None:
        if type(self.value) not in (int, Decimal, str):
            raise ValueError("`value` must be a number or a string")


class Source(msgspec.Struct, forbid_unknown_fields=True):
    short: str
    citation: str
    url: str = ""
    facts: dict[str, Fact] = {}

    def __post_init__(self) -> None:
        if self.url and not self.url.startswith(("https://", "http://")):
            raise ValueError("`url` must start with https:// or http://")


@dataclass(frozen=True)
class Cited:
    """The text that a `fact.` or `cite.` key prints, and where it comes from."""

    text: str
    source_name: str
    source: Source
    where: str = ""


def read_sources(book: Book) -> tuple[dict[str, Source], list[Fault]]:
    """The sources by name, in the order in which the book lists them."""
    sources, faults = {}, []
    for file in sorted((book.docs / FACTS_FOLDER).glob("*.toml"), key=lambda file: file.name):
        try:
            # Decimal keeps a figure as it was published: 42.0 stays 42.0.
            fields = tomllib.loads(file.read_text(encoding="utf-8-sig"), parse_float=Decimal)
            sources[file.stem] = msgspec.convert(fields, Source)
        except (ValueError, msgspec.ValidationError) as error:
            line = re.search(r"at line (\d+)", str(error))
            place = file.relative_to(book.root).as_posix()
            faults.append(Fault(place, int(line[1]) if line else 1, f"{error}.", _SHAPE))
    return sources, faults


def look_up(key: str, sources: dict[str, Source]) -> Cited:
    """Resolve `cite.SOURCE` or `fact.SOURCE.NAME`; the error's message is the mend."""
    path, _, spec = key.partition(":")
    root, name, fact_name = [*path.split(".", 2), "", ""][:3]
    if name not in sources:
        raise InputError(
            f"docs/facts/{name}.toml is missing or faulty. {choose_from(name, sources)}"
        )
    source = sources[name]
    if root == "cite":
        if fact_name or spec:
            raise InputError(f"A citation is just `cite.{name}`.")
        return Cited(source.short, name, source)
    if fact_name not in source.facts:
        mend = choose_from(fact_name, source.facts)
        raise InputError(f"docs/facts/{name}.toml has no fact `{fact_name}`. {mend}")
    fact = source.facts[fact_name]
    try:
        text = format(fact.value, spec or ("" if isinstance(fact.value, str) else ","))
    except ValueError:
        raise InputError(f"`{spec}` is not a format for {fact.value}.") from None
    return Cited(text, name, source, fact.where)
