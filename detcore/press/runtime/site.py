"""Every file that the runtime adds to a site. Each is cached by what it is made from."""

import json
from collections.abc import Mapping
from pathlib import Path

from detcore.book import Book
from detcore.detectors import read_card
from detcore.downloads import cached_file, content_key, node_modules
from detcore.press.runtime.book_code import book_payloads
from detcore.press.runtime.interpreter import interpreter_payloads
from detcore.press.runtime.payloads import Payload, file_payload
from detcore.press.runtime.scripts import WORKER, bundled_scripts

# Our name: the npm package, and its file for the script that we use.
FONTS = {
    "inter": ("inter", "latin-wght-normal"),
    "jetbrains-mono": ("jetbrains-mono", "latin-wght-normal"),
    "noto-sans-thai": ("noto-sans-thai", "thai-wght-normal"),
    "source-serif": ("source-serif-4", "latin-wght-normal"),
    "source-serif-italic": ("source-serif-4", "latin-wght-italic"),
}


def site_files(book: Book) -> dict[str, Path]:
    """Where each file goes in the site, and where it lies now. Treat the files as read-only."""
    from detcore.inference import prepare

    prepared = prepare(book)
    scripts = bundled_scripts(book)
    payloads = {
        "worker": file_payload("worker", scripts.pop(WORKER)),
        **interpreter_payloads(book),
        **book_payloads(book, prepared.recordings),
        **_file_payloads(_model_files(book)),
        # From disk a page may show a picture but not read its pixels, so labs get it this way too.
        **_file_payloads({f"picture-{name}": file for name, file in prepared.pictures.items()}),
    }
    scripts["shell"] = _with_manifest(scripts["shell"], payloads)
    fonts = node_modules(book) / "@fontsource-variable"
    return {
        **{f"assets/{name}.js": script for name, script in scripts.items()},
        **{place: file for payload in payloads.values() for place, file in payload.parts.items()},
        **{
            f"assets/fonts/{name}.woff2": fonts / package / "files" / f"{package}-{kind}.woff2"
            for name, (package, kind) in FONTS.items()
        },
    }


def _file_payloads(files: Mapping[str, Path]) -> dict[str, Payload]:
    return {name: file_payload(name, file) for name, file in files.items()}


def _model_files(book: Book) -> dict[str, Path]:
    """onnxruntime-web and the book's SSD detectors. The others are for the command line."""
    from detcore.inference import onnx_file

    runtime = node_modules(book) / "onnxruntime-web" / "dist"
    cards = {path.stem: read_card(path) for path in sorted(book.models.glob("*.toml"))}
    return {
        "onnx-glue": runtime / "ort.wasm.bundle.min.mjs",
        "onnx-engine": runtime / "ort-wasm-simd-threaded.wasm",
        **{
            f"model-{name}": onnx_file(card)
            for name, card in cards.items()
            if card.output.box_format == "ssd"
        },
    }


def _with_manifest(shell: Path, payloads: Mapping[str, Payload]) -> Path:
    manifest = {
        name: {
            "parts": list(payload.parts),
            "bytes": payload.size,
            "unpackedBytes": payload.unpacked_size,
        }
        for name, payload in sorted(payloads.items())
    }
    script = f"var PAYLOADS={json.dumps(manifest)};\n".encode("ascii") + shell.read_bytes()
    return cached_file("shell.js", content_key(script), lambda path: path.write_bytes(script))
