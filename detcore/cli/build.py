"""`detcore build`: write the site, and if asked the teacher's copy."""

import argparse
import sys
from pathlib import Path

from detcore.book import nearest_book
from detcore.cli.books import add_large_models, chosen_book
from detcore.press.numbers.differences import summary
from detcore.press.running import publish_site, site_folder
from detcore.press.settings import Options
from detcore.press.site.archive import MEGABYTE, check_zip_place, write_zip
from detcore.wording import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--site-dir", type=Path, metavar="DIR", help="default: site, or the book's `site_dir`")
    add("--zip", type=Path, metavar="FILE", help="also write the site as one zip file")
    add("--draft", action="store_true", help="build despite faults, and show them as a banner")
    add(
        "--only",
        action="append",
        default=[],
        metavar="PAGE",
        help="in a draft, build just the pages with this in their path; may be repeated",
    )
    add_large_models(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.only and not arguments.draft:
        raise InputError("--only leaves pages out, so it needs --draft.")
    if arguments.zip and arguments.draft:
        raise InputError("A draft cannot be handed out. Leave out --draft or --zip.")
    book = chosen_book(large_models=arguments.large_models)
    wanted = arguments.site_dir or (None if nearest_book() else Path("site"))
    if arguments.zip:
        check_zip_place(arguments.zip, site_folder(book, wanted))
    build, site = publish_site(book, wanted, Options(arguments.draft, arguments.only))
    if said := summary(build):
        print(said, end="\n\n" if build.faults else "\n", file=sys.stderr)
    if site is None:
        print("The site was left as it was.", file=sys.stderr)
        return 1
    shown = site.relative_to(Path.cwd()) if site.is_relative_to(Path.cwd()) else site
    print(f"Built {shown / 'index.html'}", file=sys.stderr)
    if arguments.zip:
        write_zip(site, arguments.zip)
        size = arguments.zip.stat().st_size / MEGABYTE
        print(f"Wrote {arguments.zip} ({size:.1f} MB)", file=sys.stderr)
    return 0
