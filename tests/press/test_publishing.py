import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from detcore.press.site import archive, offline
from detcore.press.site.staging import Staging
from detcore.wording import InputError
from tests.press.tiny_book import fence, snapshot

REPOSITORY = Path(__file__).parents[2]


@pytest.mark.parametrize("folder", ["thesis", "examples", "thesis/draft.txt"])
def test_a_folder_that_is_not_a_built_site_is_never_replaced(tiny, folder):
    tiny.write("thesis/draft.txt", "years of work")
    before = snapshot(tiny.root)
    ran = tiny.detcore("build", "--site-dir", folder)
    assert ran.status == 2 and "not a built book" in ran.said
    assert snapshot(tiny.root) == before


def test_a_rebuild_drops_old_pages_and_keeps_whatever_someone_added(tiny):
    tiny.write("docs/reference/old.md", "# Old\n")
    tiny.build()
    (tiny.root / "docs/reference/old.md").unlink()
    added = ["CNAME", "mine/notes.txt", "assets/.mine", ".git/HEAD"]
    for name in added:
        tiny.write(f"site/{name}", "mine")
    refused = tiny.mkdocs("build")
    assert refused.status == 1 and "CNAME was not written by a build" in refused.said
    tiny.build("--zip", "book.zip")
    tiny.build("--zip", "book.zip")
    assert {tiny.read(f"site/{name}") for name in added} == {"mine"}
    assert not (tiny.site / "reference/old.html").exists()
    assert not set(added) & set(zipfile.ZipFile(tiny.root / "book.zip").namelist())

    tiny.write("docs/CNAME", "another")
    ran = tiny.detcore("build")
    assert ran.status == 2 and "CNAME was not written" in ran.said
    assert tiny.read("site/CNAME") == "mine"


@pytest.mark.parametrize("was_ours", [False, True])
def test_a_zip_that_holds_someones_files_is_not_replaced(tiny, was_ours):
    if was_ours:
        tiny.build("--zip", "photos.zip")
    with zipfile.ZipFile(tiny.root / "photos.zip", "a") as opened:
        opened.writestr("holiday.jpg", "mine")
    assert tiny.detcore("build", "--zip", "photos.zip").status == 2
    assert "holiday.jpg" in zipfile.ZipFile(tiny.root / "photos.zip").namelist()


def test_an_interrupted_or_killed_build_leaves_the_last_good_site(tiny, monkeypatch):
    tiny.build()
    good = snapshot(tiny.site)
    tiny.add("New words.")

    def interrupt(_site):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(offline, "seal_release", interrupt)
        assert tiny.detcore("build").status == 130
    assert snapshot(tiny.site) == good and not list(tiny.root.glob(".site*"))

    tiny.add(fence("import time\nopen('started', 'w').close()\ntime.sleep(1)"))
    with subprocess.Popen([sys.executable, "-m", "mkdocs", "build", "-q"], cwd=tiny.root) as build:
        while build.poll() is None and not (tiny.root / "started").exists():
            time.sleep(0.02)
        build.kill()
    assert snapshot(tiny.site) == good
    tiny.edit("docs/01-floor.md", "sleep(1)", "sleep(0)")
    tiny.edit("docs/01-floor.th.md", "sleep(1)", "sleep(0)")
    tiny.build()
    assert "New words." in tiny.read("site/01-floor.html") and not list(tiny.root.glob(".site*"))


def test_a_swap_cut_off_half_way_is_undone(tmp_path):
    previous = tmp_path / ".site.building/previous"
    previous.mkdir(parents=True)
    (previous / "index.html").write_bytes(b"good")
    with Staging(tmp_path / "site").opened():
        pass
    assert snapshot(tmp_path) == {"site/index.html": b"good"}


def test_builds_at_the_same_time_share_the_cache_and_take_turns_at_a_site(tiny):
    shutil.rmtree(tiny.root / ".cache")
    command = [sys.executable, "-m", "detcore", "build", "--site-dir"]
    builds = [subprocess.Popen([*command, site], cwd=tiny.root) for site in ("a", "a", "b")]
    assert [build.wait() for build in builds] == [0, 0, 0]
    assert snapshot(tiny.root / "a") == snapshot(tiny.root / "b")


def test_the_zip_holds_the_site_and_is_the_same_each_time(tiny):
    tiny.build("--zip", "out/ครู.zip")
    with zipfile.ZipFile(tiny.root / "out/ครู.zip") as opened:
        unzipped = {name: opened.read(name) for name in opened.namelist()}
    assert unzipped == {name: data for name, data in snapshot(tiny.site).items() if name[0] != "."}
    os.utime(tiny.site / "index.html", (1e9, 1e9))
    archive.write_zip(tiny.site, tiny.root / "out/again.zip")
    assert len(set(snapshot(tiny.root / "out").values())) == 1


@pytest.mark.parametrize("options", [["site/a.zip"], ["mkdocs.yml"], ["a.zip", "--draft"]])
def test_a_zip_that_cannot_be_right_is_refused_before_the_build(tiny, options):
    assert tiny.detcore("build", "--zip", *options).status == 2
    assert not tiny.site.exists()


@pytest.mark.parametrize(("sizes", "limit"), [([25_000_001], 25), ([20_100_000] * 3, 60)])
def test_a_zip_past_a_limit_is_refused_and_the_earlier_one_kept(tmp_path, sizes, limit):
    (tmp_path / "site").mkdir()
    (tmp_path / "a.zip").write_bytes(b"earlier")
    for at, size in enumerate(sizes):
        (tmp_path / f"site/film{at}").write_bytes(os.urandom(size))
    release = {"files": {}, "others": [f"film{at}" for at in range(len(sizes))]}
    (tmp_path / "site/release.json").write_text(json.dumps(release))
    with pytest.raises(InputError, match=f"over the limit of {limit} MB") as refusal:
        archive.write_zip(tmp_path / "site", tmp_path / "a.zip")
    shutil.rmtree(tmp_path / "site")
    assert "film0" in str(refusal.value)
    assert snapshot(tmp_path) == {"a.zip": b"earlier"}


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_pages_workflow_passes_actionlint():
    workflow = REPOSITORY / ".github/workflows/pages.yml"
    linted = subprocess.run(["actionlint", workflow], capture_output=True, encoding="utf-8")
    assert linted.returncode == 0, linted.stdout


def test_a_dirty_build_with_a_fault_leaves_the_site(tiny):
    assert tiny.mkdocs("build").status == 0
    before = snapshot(tiny.site)
    tiny.add("There are 12 cars.")
    assert "left as it was" in tiny.mkdocs("build", "--dirty").said
    assert snapshot(tiny.site) == before
