"""`detcore serve`: preview the draft with live reload, or hand out a built copy."""

import argparse
import contextlib
import logging
import sys
from pathlib import Path

from detcore.cli.books import chosen_book
from detcore.press.classroom import built_site_server
from detcore.press.preview import serve_draft
from detcore.wording import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="default: this machine only; 0.0.0.0 lets others in")
    add("--port", type=int, default=8000, help="default: 8000")
    add(
        "--built",
        type=Path,
        nargs="?",
        const=Path("site"),
        metavar="DIR",
        help="serve a built site as it is, for a classroom (default: site)",
    )
    add(
        "--only",
        action="append",
        default=[],
        metavar="PAGE",
        help="build just the pages with this in their path; may be repeated",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.built and arguments.only:
        raise InputError("--built serves a finished site, so --only cannot apply. Leave one out.")
    with contextlib.suppress(KeyboardInterrupt):
        if arguments.built:
            _serve_built(arguments.built, arguments.host, arguments.port)
        else:
            logging.basicConfig(level=logging.INFO, format="%(message)s")
            from detcore.press.running import read_settings  # a classroom needs no MkDocs

            book = read_settings(chosen_book()).book  # which knows the folder of its pages
            serve_draft(book, arguments.host, arguments.port, arguments.only)
    return 0


def _serve_built(site: Path, host: str, port: int) -> None:
    with built_site_server(site, host, port) as server:
        name = "<this computer's address>" if host in ("0.0.0.0", "::") else host
        address = f"http://{name}:{server.server_port}/"
        print(f"Serving {site} on {address} until you press Ctrl+C.", file=sys.stderr, flush=True)
        server.serve_forever()
