"""`detcore compare`: which of two detectors is better, and whether that could be chance."""

import argparse
import json
from pathlib import Path

from detcore import report
from detcore.cli import judging
from detcore.evaluation.comparison import PER_DETECTOR, compare
from detcore.own_files import check_replaceable
from detcore.report.recognition import is_our_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    judging.add_truth(parser)
    parser.add_argument("a", type=Path, metavar="A", help="one detector's detections, with scores")
    parser.add_argument("b", type=Path, metavar="B", help="the other's; differences are B minus A")
    shared = judging.add_options(parser)
    judging.add_outputs(parser)
    group = parser.add_argument_group("for one detector only")
    for option in (shared[name] for name in PER_DETECTOR):
        for side in "ab":
            flag = f"{option.option_strings[0]}-{side}"
            group.add_argument(flag, type=option.type or str, metavar=option.metavar)


def run(arguments: argparse.Namespace) -> int:
    if arguments.report:
        check_replaceable(arguments.report, is_our_page)
    options = judging.keywords(arguments)
    for name in PER_DETECTOR:
        own = (getattr(arguments, f"{name}_{side}") for side in "ab")
        options[name] = [options[name] if value is None else value for value in own]
    comparison = compare(arguments.truth, arguments.a, arguments.b, **options)
    if arguments.report:
        wanted = report.comparison_pictures(comparison)
        urls = judging.picture_urls(comparison.truth, wanted, arguments)
        page = report.comparison_page(comparison, picture_url=urls.get)
        judging.write(arguments.report, page.encode("utf-8", "replace"), is_our_page)
    if arguments.json:
        print(json.dumps(report.comparison_data(comparison), indent=2, allow_nan=False))
    else:
        print(report.comparison_text(comparison))
    return 0
