"""The handbook from a wheel and from a git URL, with no checkout in reach."""

import shutil
import sys
import zipfile

import pytest

from detcore.downloads import cache_folder
from tests.press.tiny_book import snapshot
from tests.site.copies import REPOSITORY, lend_results, run
from tests.site.installing import build_wheel


def contents(wheel):
    with zipfile.ZipFile(wheel) as opened:
        return {entry.filename: entry.CRC for entry in opened.infolist()}


def differing(folder, other):
    ours, theirs = snapshot(folder), snapshot(other)
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))


def test_the_packaged_handbook_builds_in_an_empty_folder(installed, built_site, tmp_path):
    detcore, package = installed
    before = set(package.rglob("*"))
    lend_results(cache_folder() / "results")
    assert "the packaged handbook is used" in run(detcore, "build", cwd=tmp_path)
    assert differing(tmp_path / "site", built_site) == []
    assert set(package.rglob("*")) == before
    assert "detcore new" in run(detcore, "check", "--update", cwd=tmp_path, status=2)


def test_new_writes_a_copy_that_builds_and_refuses_to_overwrite_it(installed, tmp_path):
    detcore, _ = installed
    copy = tmp_path / "คู่มือ ของฉัน"
    run(detcore, "new", copy.name, cwd=tmp_path)
    lend_results(copy / ".cache/results")
    page = '# Mine\n\n```python exec="on"\nimport detcore\nprint(detcore.__file__)\n```\n'
    (copy / "docs/reference/mine.md").write_text(page, encoding="utf-8")
    run(detcore, "build", cwd=copy)
    assert "ติดตั้ง ที่นี่" in (copy / "site/reference/mine.html").read_text(encoding="utf-8")
    assert "not an empty folder" in run(detcore, "new", copy.name, cwd=tmp_path, status=2)
    assert (copy / "docs/reference/mine.md").exists()


@pytest.mark.skipif(not (REPOSITORY / ".git").exists(), reason="this is not a git checkout")
def test_a_git_url_gives_the_same_wheel(wheel, tmp_path):
    clone = tmp_path / "clone"
    names = run("git", "ls-files", "-zco", "--exclude-standard", cwd=REPOSITORY).split("\0")
    for name in filter(lambda name: (REPOSITORY / name).is_file(), names):
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(REPOSITORY / name, clone / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        run(*git, *words, cwd=clone)
    assert contents(build_wheel(f"git+{clone.as_uri()}", tmp_path)) == contents(wheel)


def test_an_editable_install_holds_no_copy_that_could_go_stale(tmp_path):
    code = f"import hatchling.build as build; build.build_editable({str(tmp_path)!r})"
    run(sys.executable, "-c", code, cwd=REPOSITORY)
    (editable,) = tmp_path.glob("*.whl")
    assert not [name for name in contents(editable) if name.startswith("detcore/")]
