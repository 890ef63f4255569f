"""`detcore build`: write the site, and if asked the teacher's copy."""

import argparse
import sys
from pathlib import Path

from detcore.book import current_book
from detcore.press.build import Options
from detcore.press.faults import report
from detcore.press.running import BookRefusedError, build_site
from detcore.press.site.archive import MEGABYTE, check_zip_place, write_zip
from detcore.wording import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--site-dir", type=Path, default=Path("site"), metavar="DIR", help="default: site")
    add("--zip", type=Path, metavar="FILE", help="also write the site as one zip file")
    add("--draft", action="store_true", help="build despite faults, and show them as a banner")
    add(
        "--only",
        action="append",
        default=[],
        metavar="PAGE",
        help="in a draft, build just the pages with this in their path; may be repeated",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.only and not arguments.draft:
        raise InputError("--only leaves pages out, so it needs --draft.")
    if arguments.zip:
        if arguments.draft:
            raise InputError("A draft cannot be handed out. Leave out --draft or --zip.")
        check_zip_place(arguments.zip, arguments.site_dir)
    options = Options(arguments.draft, arguments.only)
    try:
        build = build_site(current_book(), arguments.site_dir, options)
    except BookRefusedError as refusal:
        print(refusal, file=sys.stderr)
        return 1
    if build.faults:
        print(report(build.faults), end="\n\n", file=sys.stderr)
    elif build.mention:
        print(build.mention, file=sys.stderr)
    print(f"Built {arguments.site_dir / 'index.html'}", file=sys.stderr)
    if arguments.zip:
        write_zip(arguments.site_dir, arguments.zip)
        size = arguments.zip.stat().st_size / MEGABYTE
        print(f"Wrote {arguments.zip} ({size:.1f} MB)", file=sys.stderr)
    return 0
