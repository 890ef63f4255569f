"""`detcore evaluate` replaces only its own files, and writes them whole."""

import errno
import re
import sys
from pathlib import Path

import pytest

from detcore.cli import main
from tests.formats.exports import DETECTION_WRITERS, TRUTH_WRITERS, made_up_set

FLAGS = ["--report", "--csv", "--sweep-csv"]


@pytest.fixture
def evaluate(tmp_path):
    made_up = made_up_set()
    truth = TRUTH_WRITERS["coco"](made_up, tmp_path / "set")
    detections = DETECTION_WRITERS["csv"](made_up, tmp_path / "run")
    return lambda *words: main(["evaluate", *map(str, (truth, detections, *words))])


@pytest.fixture
def output(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out" / "result"


@pytest.mark.parametrize("flag", FLAGS)
@pytest.mark.parametrize(
    ("suffix", "content"),
    [
        (".csv", b"file_name,label,x,y,width,height\na.jpg,car,1,2,3,4\n"),
        (".csv", "\ufeffclass,objects,AP\r\ncar,3,0.5\r\n".encode()),
        (".docx", b"PK\x03\x04\xff\xfe"),
        (".txt", b""),  # in YOLO, the labels of a picture with no objects
        (".pt", b"\x80\x02weights"),
        (".html", b'<!doctype html>\n<html lang="en"><title>Mine</title></main></body></html>\n'),
    ],
)
def test_a_file_that_is_not_ours_stays(evaluate, output, capsys, flag, suffix, content):
    mine = output.with_suffix(suffix)
    mine.write_bytes(content)
    other = FLAGS[FLAGS.index(flag) - 1]
    assert evaluate(other, output, flag, mine) == 2
    assert mine.read_bytes() == content and list(output.parent.iterdir()) == [mine]
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1) and mine.name in printed.err


@pytest.mark.parametrize("flag", FLAGS)
def test_an_earlier_output_is_replaced(evaluate, output, flag):
    assert evaluate(flag, output, "--protocol", "voc", "--lang", "th", "--match-iou", 0.9) == 0
    earlier = output.read_bytes()
    assert evaluate(flag, output) == evaluate(flag, output) == 0
    assert output.read_bytes() != earlier and list(output.parent.iterdir()) == [output]


@pytest.mark.parametrize(
    ("flag", "pattern", "edit"),
    [
        ("--report", rb"In brief", b"For the board"),
        ("--report", rb"\Z", b"<p>Checked</p>"),
        ("--csv", rb"\Z", b"checked on Monday\r\n"),
        ("--csv", rb"\r\n", b",note\r\n"),
        ("--csv", rb"\ncar,\d+", b"\ncar,999"),
        ("--sweep-csv", rb"\r\n", b"\n"),
        ("--sweep-csv", rb",0,", b",7,"),
        ("--sweep-csv", rb"(?s)\n(.*?\n)(.*?\n)", rb"\n\2\1"),
    ],
)
def test_an_output_that_was_changed_stays(evaluate, output, flag, pattern, edit):
    evaluate(flag, output)
    output.write_bytes(edited := re.sub(pattern, edit, output.read_bytes()))
    assert evaluate(flag, output) == 2
    assert output.read_bytes() == edited


def test_a_report_without_a_checksum_is_known_by_its_frame(evaluate, output):
    evaluate("--report", output)
    unsealed, seals = re.subn(rb'<meta name="generator"[^>]*>', b"", output.read_bytes())
    output.write_bytes(unsealed + b"my notes")
    assert (seals, evaluate("--report", output)) == (1, 2)
    output.write_bytes(unsealed)
    assert evaluate("--report", output) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege")
def test_a_link_is_judged_by_its_target_and_stays_a_link(evaluate, output):
    link = output.with_name("link")
    link.symlink_to(output)
    assert evaluate("--csv", link) == evaluate("--csv", link) == 0
    assert link.is_symlink()
    output.write_bytes(b"mine")
    assert evaluate("--csv", link) == 2


def test_a_full_disk_leaves_the_earlier_output_whole(evaluate, output, monkeypatch, capsys):
    evaluate("--csv", output)
    earlier, real_open = output.read_bytes(), Path.open

    def open_on_full_disk(path, mode="r", *arguments, **options):
        file = real_open(path, mode, *arguments, **options)
        write = file.write

        def write_a_little(content):
            write(content[:9])
            raise OSError(errno.ENOSPC, "No space left on device")

        file.write = write_a_little
        return file

    monkeypatch.setattr(Path, "open", open_on_full_disk)
    assert evaluate("--csv", output, "--min-score", 0.9) == 2
    assert output.read_bytes() == earlier and list(output.parent.iterdir()) == [output]
    assert capsys.readouterr().err.endswith(f"No space left on device: {str(output)!r}\n")
