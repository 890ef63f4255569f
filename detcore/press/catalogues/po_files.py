"""Write a `.po` file for some messages, and find where one disagrees with them."""

import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages import Message as Entry

from detcore.own_files import write_whole
from detcore.press.catalogues.messages import Message
from detcore.press.faults import Fault, count_of
from detcore.press.live.numbers import numbers_in
from detcore.wording import InputError

_UPDATE = "Run `detcore translate`"
_HEADER = (
    "# Keep each {field} and number as the English has it, in any order.\n"
    "# `detcore translate` updates this file. A fuzzy entry needs a fresh look."
)
_MOST_NAMED = 5
_FIELD = re.compile(r"\{[^{}]*\}|[{}]")  # a stray brace would break the text too


def read_catalogue(path: Path) -> Catalog:
    """A file that is not there yet is an empty catalogue for the language in its name."""
    if not path.is_file():
        # A fixed date, so that the same words always give the same file.
        return Catalog(
            path.stem.replace("-", "_"),
            header_comment=_HEADER,
            creation_date=datetime.fromtimestamp(0, UTC),
            fuzzy=False,
            **dict.fromkeys(("project", "version", "msgid_bugs_address", "last_translator"), " "),
            language_team=" ",
        )
    try:
        with path.open(encoding="utf-8-sig") as file:
            return pofile.read_po(file, abort_invalid=True)
    except (pofile.PoFileError, ValueError) as error:
        raise InputError(f"{path} is not a gettext catalogue in UTF-8: {error}") from None


def update_catalogue(path: Path, messages: Iterable[Message]) -> int:
    """Make the file list these messages, and return how many still need a translator.

    The words for English that is gone stay at its foot, and come back if that English does.
    """
    catalogue = read_catalogue(path)
    template = Catalog(creation_date=catalogue.creation_date)
    for one in messages:
        key = (one.english, one.several) if one.several else one.english
        template.add(key, locations=[(one.file, one.line)], context=one.meaning)
    for key, old in list(catalogue.obsolete.items()):
        if template.get(old.id, old.context) and not catalogue.get(old.id, old.context):
            catalogue[old.id] = catalogue.obsolete.pop(key)
    catalogue.update(template)
    catalogue.obsolete = {key: old for key, old in catalogue.obsolete.items() if any(_forms(old))}
    pofile.write_po(written := io.BytesIO(), catalogue, width=100, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, written.getvalue().rstrip() + b"\n")
    return sum(not _is_done(entry) for entry in catalogue if entry.id)


def catalogue_faults(
    path: Path, name: str, messages: Sequence[Message], excused: Collection[str] = ()
) -> Iterator[Fault]:
    """`name` is what faults call the file. Messages of the `excused` files may stay English."""
    try:
        catalogue = read_catalogue(path)
    except InputError as error:
        yield Fault(name, 1, str(error).replace(str(path), "This"), "Mend it, in Poedit say.")
        return
    entries = {(entry.context, _english(entry)[0]): entry for entry in catalogue if entry.id}
    known = {(one.meaning, one.english) for one in messages}
    wanted = {(one.meaning, one.english): one for one in messages if one.file not in excused}
    for entry in filter(_is_done, entries.values()):
        if difference := _difference(entry):
            problem = f"The translation of “{_english(entry)[0]}” {difference}"
            yield Fault(name, entry.lineno or 1, problem, "Keep the English's fields and numbers.")
    used = [entry for key, entry in entries.items() if key in wanted]
    missing = [one for key, one in wanted.items() if key not in entries]
    yield from _together(
        name,
        "missing",
        [(1, one.english) for one in missing],
        f"{_UPDATE}, then translate what it adds.",
    )
    for how, found, mend in [
        ("not translated", [e for e in used if not all(_forms(e))], "Fill in each `msgstr`."),
        (
            "outdated, as the English has changed",
            [entry for entry in used if entry.fuzzy and all(_forms(entry))],
            "Bring each up to date, and take off its mark: `fuzzy`, or Poedit's “Needs work”.",
        ),
        (
            "outdated, as no code has that English",
            [entry for key, entry in entries.items() if key not in known],
            f"{_UPDATE}.",
        ),
    ]:
        yield from _together(name, how, [(e.lineno or 1, _english(e)[0]) for e in found], mend)


def _together(name: str, how: str, found: list[tuple[int, str]], mend: str) -> Iterator[Fault]:
    """One fault for all entries of a kind: a new language lacks hundreds."""
    if found:
        named = "; ".join(f"“{text}”" for _, text in found[:_MOST_NAMED])
        more = "; …" * (len(found) > _MOST_NAMED)
        yield Fault(
            name, found[0][0], f"{count_of(len(found), 'message')} {how}: {named}{more}", mend
        )


def _english(entry: Entry) -> list[str]:
    return [entry.id] if isinstance(entry.id, str) else list(entry.id)


def _forms(entry: Entry) -> list[str]:
    given = entry.string or ""
    return [given] if isinstance(given, str) else list(given)


def _is_done(entry: Entry) -> bool:
    return all(_forms(entry)) and not entry.fuzzy


def _difference(entry: Entry) -> str:
    english = _english(entry)
    for form in _forms(entry):
        for what, find in (("fields", _fields), ("numbers", _numbers)):
            if find(form) not in map(find, english):
                ours, theirs = (", ".join(find(text)) or "none" for text in (form, english[-1]))
                return f"has the {what} {ours}, but the English has {theirs}."
    return ""


def _fields(text: str) -> list[str]:
    return sorted(set(_FIELD.findall(text)))


def _numbers(text: str) -> list[str]:
    return sorted(numbers_in(_FIELD.sub(" ", text)).elements())
