import json
import shutil

import pytest

from detcore import samples
from detcore.book import current_book
from detcore.cli import main
from detcore.inference import prepare
from detcore.wording import InputError
from tests.labs.showing import shown

STREETS = [name for name in samples.picture_names() if samples.picture(name).is_scene][:12]


@pytest.fixture(scope="module")
def first():
    return shown("census")


@pytest.fixture
def cameras(tmp_path):
    """One camera that sees a person, one that sees nothing the detector knows, one that is dead."""
    pictures = prepare(current_book()).pictures
    for camera in ("gate", "pad", "dead & gone"):
        (tmp_path / camera).mkdir()
    shutil.copy(pictures["astronaut"], tmp_path / "gate")
    shutil.copy(pictures["rocket"], tmp_path / "pad")
    (tmp_path / "dead & gone" / "1.jpg").write_text("not a picture", encoding="utf-8")
    (tmp_path / "gate" / "notes.txt").write_text("", encoding="utf-8")
    return tmp_path


def test_the_first_view_sets_recorded_counts_beside_the_answer_keys(first):
    for min_score in (0.1, 0.5):
        outputs = shown("census", first.data, min_score=min_score).outputs
        machine = sum(len(samples.detections(name, "street-yolo", min_score)) for name in STREETS)
        assert outputs["machine"] == f"{machine:,}"
    true = sum((~samples.answer_key(name).crowd).sum() for name in STREETS)
    assert first.outputs["true"] == str(true)


def test_cameras_not_yet_counted_are_in_neither_total(first):
    waiting = shown("census", cameras=48)
    assert waiting.outputs == first.outputs | {"read": "12 / 48"}
    assert waiting.html.count("not counted yet") == 36


def test_an_empty_result_is_never_a_bare_zero(first):
    view = shown("census", first.data, min_score=1.0)
    assert view.html.count("nothing detected at 100% or above") == 12


def test_own_pictures_are_counted_as_the_command_counts_them(cameras, capsys):
    main(["census", str(cameras), "--model=photo", "--min-score=0.4", "--json"])
    total = json.loads(capsys.readouterr().out)["total"]
    view = shown("census", files={"own": cameras}, own=1, min_score=0.4)
    assert int(view.outputs["machine"]) == sum(total["counts"].values()) > 0
    assert (view.outputs["read"], view.outputs["unreadable"]) == ("2 / 3", "1")
    assert "dead &amp; gone/1.jpg: could not be read" in view.html
    assert "rocket.webp: nothing detected at 40% or above" in view.html
    assert "not pictures, or drawn by detcore: 1" in view.html
    assert str(cameras) not in view.html


def test_with_no_picture_read_there_is_no_count(cameras):
    view = shown("census", files={"own": cameras / "dead & gone"}, own=1)
    assert view.outputs["machine"] == "not defined"
    assert "nothing detected" not in view.html
    assert "<td>(no folder)</td>" in view.html


def test_too_many_pictures_are_refused_before_any_is_read(tmp_path):
    for number in range(501):
        (tmp_path / f"{number}.jpg").touch()
    with pytest.raises(InputError, match=r"501 pictures.*detcore census"):
        shown("census", files={"own": tmp_path}, own=1)


def test_the_chapters_steps_give_what_it_promises(first):
    def error(view):
        return float(view.outputs["error"].rstrip("%"))

    assert abs(error(shown("census", first.data, min_score=0.32))) < 1
    assert error(shown("census", cameras=48, run=1)) > 6
