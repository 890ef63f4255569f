import zipfile

from detcore.press.site.archive import MAX_ZIP_BYTES, write_zip


def test_the_teachers_copy_is_within_its_limits(built_site, tmp_path):
    write_zip(built_site, tmp_path / "handbook.zip")
    assert (tmp_path / "handbook.zip").stat().st_size <= MAX_ZIP_BYTES
    with zipfile.ZipFile(tmp_path / "handbook.zip") as opened:
        assert {"index.html", "th/index.html", "assets/shell.js"} <= set(opened.namelist())


def test_no_page_shows_the_builds_own_marks(built_site):
    for page in built_site.rglob("*.html"):
        html = page.read_text(encoding="utf-8")
        marks = ["\ue000", '="@site/', 'class="draft-faults"']
        assert not [mark for mark in marks if mark in html], page


def test_the_notices_cover_the_theme_and_the_runtime(built_site):
    notices = (built_site / "notices.html").read_text(encoding="utf-8")
    for name in ("mkdocs-material", "rxjs", "pyodide", "numpy", "onnxruntime-web"):
        assert f"<summary>{name}" in notices
