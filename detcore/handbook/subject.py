"""What object detection adds to a build: sample pictures, recordings, and detectors."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from detcore.book import Book, models_book, wants_large_models
from detcore.downloads import content_key, node_modules
from detcore.picture_files import is_shown_by_browsers
from detcore.press.catalogues.messages import Message
from detcore.press.runtime.licences import package_notice
from detcore.press.subject import BrowserSupplies, Notice, Subject, Supplies

if TYPE_CHECKING:
    from detcore.detectors import Card

_ONNX_RUNTIME = Path(__file__).with_name("onnxruntime-web")
_USES_DETECTORS = re.compile(rb"\bsamples\b|\.detect\(|\.run_model\(")
_DESCRIBED_IN = {".csv", ".json", ".toml"}
# The keys of cards and of recorded.toml that hold words for a reader.
_WORDED = {"credit", "description", "licence", "method", "mistakes", "source", "summary", "title"}
_WORDED |= {"phrases", "what"}


class Handbook(Subject):
    hosts = "detcore.handbook.host"
    build_only = tuple(part for part in Subject.build_only if part != "samples")
    folders = ("models/",)

    def prepare(self, book: Book, *, update: bool = False) -> Supplies:
        if not _uses_detectors(book):
            return Supplies()
        from detcore.inference import prepare
        from detcore.samples import RECORDINGS_VARIABLE

        is_own = models_book(book) == book
        prepared = prepare(models_book(book), update=update and is_own)
        pictures = dict(sorted(prepared.pictures.items()))
        return Supplies(
            pictures,
            {RECORDINGS_VARIABLE: str(prepared.recordings)},
            content_key(prepared.fingerprint, *pictures, *pictures.values()),
            list(prepared.differences) if is_own else [],
        )

    def for_browser(self, book: Book, supplies: Supplies, own: Collection[str]) -> BrowserSupplies:
        if not supplies.environment:
            return BrowserSupplies()
        from detcore.detectors import read_card
        from detcore.handbook.host import for_labs
        from detcore.inference import onnx_file
        from detcore.inference.recording.own_pictures import record_own
        from detcore.samples import RECORDINGS_VARIABLE, packing

        models, recordings = models_book(book).models, supplies.environment[RECORDINGS_VARIABLE]
        cards = {path.stem: read_card(path) for path in sorted(models.glob("*.toml"))}
        ssds = {name: card for name, card in cards.items() if card.is_ssd}
        described = (path for path in models.glob("*") if path.suffix in _DESCRIBED_IN)
        disk = {f"models/{path.name}": path for path in described}
        # Most pages need only what the SSDs said.
        by_model: dict[str, dict[str, Path]] = {name: {} for name in cards if name not in ssds}
        for path in Path(recordings).glob("[!.]*"):
            name, _, kind = path.stem.rpartition(".")
            owner = next((one for one in by_model if one == kind or name.startswith(one)), "")
            by_model.get(owner, disk)[f"models/recordings/{path.name}"] = path
        for picture in filter(is_shown_by_browsers, own):
            for name, card in ssds.items():
                recorded = record_own(book.docs / picture, card)
                disk[f"models/recordings/{packing.file_name(picture, name)}"] = recorded

        in_labs = "".join(path.read_text("utf-8-sig") for path in book.examples.glob("labs/*.py"))
        graphs = {
            f"model-{name}": for_labs(card)
            for name, card in cards.items()
            if card.is_ssd or (name in in_labs and _takes_pictures_as_they_are(card))
            if wants_large_models() or not card.is_large
        }
        runtime = node_modules(_ONNX_RUNTIME) / "onnxruntime-web" / "dist"
        return BrowserSupplies(
            disk,
            by_model,
            {
                "onnx-glue": runtime / "ort.wasm.bundle.min.mjs",
                "onnx-engine": runtime / "ort-wasm-simd-threaded.wasm",
                **{name: onnx_file(card) for name, card in graphs.items() if not card.is_large},
            },
            {name: onnx_file(card) for name, card in graphs.items() if card.is_large},
        )

    def notices(self, book: Book, supplies: Supplies) -> Iterator[Notice]:
        if supplies.environment:
            from detcore.inference.weights import OBJECTRON

            yield package_notice(OBJECTRON, "@mediapipe/objectron", OBJECTRON)
            yield package_notice(_ONNX_RUNTIME, "onnxruntime-web", _ONNX_RUNTIME)

    def messages(self, book: Book) -> Iterator[Message]:
        for path in sorted(book.models.rglob("*.toml")):
            with suppress(ValueError):  # reading it as a card says what is wrong
                table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
                file = path.relative_to(book.root).as_posix()
                yield from (Message(text, file) for text in _worded(table, "") if text)


def _takes_pictures_as_they_are(card: "Card") -> bool:
    """A lab hands its picture straight to the graph."""
    wants = card.input.resize, card.input.type, card.input.layout, card.input.channels
    return wants == ("graph", "uint8", "NHWC", "RGB")


def _uses_detectors(book: Book) -> bool:
    """A book with no models of its own borrows the packaged ones, but only if it has need."""
    sources = [*book.examples.rglob("*.py"), *book.docs.rglob("*.md")]
    return models_book(book) == book or any(_USES_DETECTORS.search(f.read_bytes()) for f in sources)


def _worded(value: object, key: str) -> Iterator[str]:
    """A text that gives each language itself, as `{ en = "…" }`, needs no catalogue."""
    if isinstance(value, dict):
        yield from (text for name, inner in value.items() for text in _worded(inner, name))
    elif isinstance(value, list):
        yield from (text for inner in value for text in _worded(inner, key))
    elif isinstance(value, str) and key in _WORDED:
        yield value
