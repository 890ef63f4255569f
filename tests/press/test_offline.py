import hashlib
import json
import re

import pytest

from detcore.press.site.offline import WORKER_BUNDLE, seal_release

PAGE = '<head><link rel="stylesheet" href="../assets/a.css"></head><script src="../assets/a.js">'


@pytest.fixture
def site(tmp_path):
    files = {
        "th/หน้า แรก.html": PAGE,
        "assets/a.css": "p {}",
        "assets/a.js": "1",
        "assets/a.js.map": "{}",
        ".nojekyll": "",
        WORKER_BUNDLE: "work()",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, "utf-8")
    seal_release(tmp_path)
    return tmp_path


def release_of(site):
    return json.loads((site / "release.json").read_bytes())


def contents(site):
    return {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}


def test_the_release_lists_what_pages_need_as_it_is_on_disk(site):
    files = release_of(site)["files"]
    assert sorted(files) == ["assets/a.css", "assets/a.js", "th/หน้า แรก.html"]
    for name, listed in files.items():
        content = (site / name).read_bytes()
        assert listed == {"size": len(content), "sha256": hashlib.sha256(content).hexdigest()}


def test_sealing_again_changes_nothing(site):
    before = contents(site)
    seal_release(site)
    assert contents(site) == before


@pytest.mark.parametrize("changed", ["assets/a.js", "th/หน้า แรก.html", WORKER_BUNDLE])
def test_any_change_is_a_new_release_that_pages_and_worker_name(site, changed):
    old = release_of(site)["id"]
    (site / changed).write_bytes((site / changed).read_bytes() + b" ")
    seal_release(site)
    new = release_of(site)["id"]
    assert new != old
    for name in ["th/หน้า แรก.html", "sw.js"]:
        text = (site / name).read_text("utf-8")
        assert new in text
        assert old not in text


def test_only_a_changed_script_gets_a_new_address(site):
    def addresses():
        return re.findall(r'"(\.\./assets/.+?)"', (site / "th/หน้า แรก.html").read_text("utf-8"))

    style, script = addresses()
    (site / "assets/a.js").write_text("2", "utf-8")
    seal_release(site)
    assert addresses()[0] == style
    assert addresses()[1] != script
