import sys

import pytest

from detcore.census import find_pictures
from detcore.wording import InputError


def found(root, files, given):
    for name in files:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    inventory = find_pictures([root / path for path in given])
    return [(source.camera, source.name) for source in inventory.sources]


@pytest.mark.parametrize(
    ("files", "given", "expected"),
    [
        (["c/1.jpg", "c/n/2.PNG"], ["c"], [("c", "1.jpg"), ("n", "n/2.PNG")]),
        (["c/1.jpg", "c/c/2.jpg"], ["c"], [(".", "1.jpg"), ("c", "c/2.jpg")]),
        (["n/1.jpg", "s/2.jpg"], ["n", "s"], [("n", "1.jpg"), ("s", "2.jpg")]),
        (["n/1.jpg", "s/1.jpg"], ["n", "s"], [("n", "n/1.jpg"), ("s", "s/1.jpg")]),
        (["n/d/1.jpg", "s/d/2.jpg"], ["n/d", "s/d"], [("n/d", "1.jpg"), ("s/d", "2.jpg")]),
        (["n/1.jpg"], ["n/1.jpg", "n", "n/../n"], [("n", "1.jpg")]),
        (["n/frame"], ["n/frame"], [("n", "frame")]),
    ],
)
def test_names_and_cameras_never_clash_and_nothing_comes_twice(tmp_path, files, given, expected):
    assert found(tmp_path, files, given) == expected


def test_what_is_passed_over_is_listed(tmp_path):
    files = ["1.jpg", "._1.jpg", "notes.txt", "day.MOV", "out/1.jpg", "out/.detcore-drawings"]
    assert [name for _, name in found(tmp_path, files, ["."])] == ["1.jpg"]
    inventory = find_pictures([tmp_path])
    assert inventory.passed_over == [str(tmp_path / name) for name in ("._1.jpg", "notes.txt")]
    assert inventory.videos == [str(tmp_path / "day.MOV")]
    assert inventory.drawings == [str(tmp_path / "out")]


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege")
def test_a_link_to_a_parent_folder_ends(tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path)
    assert [name for _, name in found(tmp_path, ["1.jpg"], ["."])] == ["1.jpg"]


def test_a_videos_name_cannot_drive_the_terminal(tmp_path):
    with pytest.raises(InputError, match=r"ใต้\ufffd\.mp4: it is a video"):
        found(tmp_path, ["ใต้\u202e.mp4"], ["."])


def test_a_wrong_path_and_a_folder_without_pictures_are_refused(tmp_path):
    with pytest.raises(InputError, match="no such file or folder"):
        find_pictures([tmp_path / "north"])
    with pytest.raises(InputError, match="no picture files"):
        find_pictures([tmp_path])
