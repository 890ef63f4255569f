"""`detcore census`: count objects per class and camera."""

import argparse

from detcore.census import Census
from detcore.cli.census_output import CsvOutput, JsonOutput, TableOutput
from detcore.cli.pictures import Job, add_picture_arguments
from detcore.wording import t


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_picture_arguments(parser)
    parser.set_defaults(output=TableOutput)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--csv", dest="output", action="store_const", const=CsvOutput, help="a row per camera")
    add("--json", dest="output", action="store_const", const=JsonOutput, help="print JSON")


def run(arguments: argparse.Namespace) -> int:
    job = Job(arguments)
    census = Census(job.inventory, total_name=t("All cameras"))
    output = arguments.output(job, census)
    output.begin()
    try:
        for tally in census.finished_cameras(job.results()):
            output.add(tally)
    finally:
        for tally in census.waiting:  # after Ctrl-C, each says how far it got
            output.add(tally)
        output.end()
    return 1 if job.unreadable else 0
