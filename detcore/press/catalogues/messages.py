"""Find the English that code gives to `t` and its kin, in Python, TypeScript and templates."""

import ast
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from detcore.press.faults import Fault

_MARKERS = ("t", "later", "plural", "t_as", "listed_as")
_SUFFIXES = (".py", ".ts", ".html")
_NOT_CODE = {"blank", "book_sources", "node_modules"}


@dataclass(frozen=True)
class Message:
    """`several` is the plural's English, and `meaning` gettext's context."""

    english: str
    file: str
    line: int = 1
    several: str | None = None
    meaning: str | None = None


Found = Message | Fault


def messages_under(folder: Path, root: Path) -> Iterator[Found]:
    """Those of every source file below `folder`, which are named from `root`."""
    for path in sorted(folder.rglob("*"), key=Path.as_posix):
        parts = path.relative_to(folder).parts
        is_skipped = any(part in _NOT_CODE or part.startswith(".") for part in parts)
        if path.suffix in _SUFFIXES and not is_skipped:
            file = path.relative_to(root).as_posix()
            text = path.read_text(encoding="utf-8-sig", errors="replace")
            yield from in_python(text, file) if path.suffix == ".py" else _in_other(text, file)


def in_python(code: str, file: str, first_line: int = 1) -> Iterator[Found]:
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except SyntaxError:
        return  # running it says so
    calls = (node for node in nodes if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call.func:
            case ast.Name(name) | ast.Attribute(
                ast.Name("wording") | ast.Attribute(attr="wording"), name
            ) if name in _MARKERS:
                yield from _from_call(name, call.args, file, first_line + call.lineno - 1)


def _from_call(name: str, given: list[ast.expr], file: str, line: int) -> Iterator[Found]:
    constants = (one.value for one in given if isinstance(one, ast.Constant))
    texts = [text for text in constants if isinstance(text, str)]
    mend = 'Give only the English, with its fields by name: `t("Kept {count}", count=kept)`.'
    if any(isinstance(one, ast.JoinedStr) for one in given):
        yield Fault(file, line, f"No catalogue can hold an f-string given to `{name}`.", mend)
    elif name == "t" and len(texts) > 1:
        yield Fault(file, line, "`t` is given two wordings.", f"{mend} Then `detcore translate`.")
    elif name in ("t_as", "listed_as"):
        yield from (Message(text, file, line, meaning=texts[0]) for text in texts[1:])
    elif texts and texts[0]:
        yield Message(texts[0], file, line, texts[1] if len(texts) > 1 else None)


def _in_other(text: str, file: str) -> Iterator[Message]:
    from babel.messages.extract import extract

    found: Iterable[tuple[int, str | tuple[str, ...], object, object]] = extract(
        "javascript" if file.endswith(".ts") else "jinja2.ext:babel_extract",
        io.BytesIO(text.encode()),
        {"t": None, "plural": (1, 2)},
        options={"parse_template_string": True, "jsx": False},
    )
    for line, words, _, _ in found:
        one, several = (words, None) if isinstance(words, str) else words
        yield Message(one, file, line, several)
