"""Reading a TOML file into typed records, with one clear message when it does not fit."""

import tomllib
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from detcore.wording import InputError, language, t

MANUAL = "reference/model-cards.html"

RecordType = TypeVar("RecordType", bound="Record")


class Record(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A TOML table. A misspelt key is refused, since its default would be silently wrong."""


class Text(str):
    """Words for a reader: English that a catalogue translates, or `{ en = "…", th = "…" }`."""


def read_table(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(
            t(
                "{path}: {error}. Mend it so that it is valid TOML, saved as UTF-8.",
                path=path,
                error=error,
            )
        ) from error


def as_record(table: dict[str, Any], kind: type[RecordType], path: Path) -> RecordType:
    try:
        return msgspec.convert(table, kind, dec_hook=_convert_text)
    except msgspec.ValidationError as error:
        fault = str(error).replace("`$.", "`")
        raise InputError(
            t(
                "{path}: {fault}. The handbook's {manual} lists the keys and their values.",
                path=path,
                fault=fault,
                manual=MANUAL,
            )
        ) from error


def _convert_text(kind: type, value: object) -> object:
    if kind is not Text:
        return value
    match value:
        case str():
            return Text(value and t(value))
        case dict({"en": english}) if all(isinstance(text, str) for text in value.values()):
            return Text(value.get(language()) or (english and t(english)))
    raise ValueError('Expected a string, or one for each language: { en = "…", th = "…" }')
