"""The `detcore` command. Each subcommand is a module here, imported only when it is chosen."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from detcore.wording import InputError, speaking

COMMANDS = {
    "build": "build the book in this folder",
    "serve": "preview the book while you edit it",
    "check": "list the numbers that differ from the recorded ones",
    "translate": "update the book's catalogues of translated words",
    "new": "write an editable copy of the handbook, or a blank book",
    "detect": "find objects in pictures",
    "census": "count objects per class and camera",
    "scenes": "draw street scenes with an answer key",
    "train": "teach a detector your own objects, from a few labelled pictures",
    "evaluate": "score detections against the truth",
    "compare": "tell which of two detectors is better on the same labels",
}
BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one subcommand, and turn bad input into one message."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    words = list(sys.argv[1:] if argv is None else argv)
    arguments = _parser(chosen=words[0] if words else None).parse_args(words)
    try:
        with speaking(getattr(arguments, "lang", None)):
            status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more on its way out, which would print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except (InputError, OSError) as error:
        print(f"detcore: {error}", file=sys.stderr)
        return BAD_INPUT
    return status


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="detcore", description="Build The Object Detection Handbook, or use its detectors."
    )
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, job in COMMANDS.items():
        subcommand = subcommands.add_parser(name, help=job, description=f"{job.capitalize()}.")
        if name == chosen:
            module = importlib.import_module(f"detcore.cli.{name}")
            module.add_arguments(subcommand)
            subcommand.set_defaults(run=module.run)
    return parser
