import shutil
from pathlib import Path

import pytest

from tests.press.tiny_book import EN, TH, fence


@pytest.fixture
def locked(tiny):
    """With a lock written by the first release. Keep that file as it is: it must always open."""
    shutil.copyfile(Path(__file__).with_name("numbers-format-1.lock"), tiny.root / "numbers.lock")
    return tiny


def test_a_lock_from_the_first_release_still_opens(locked):
    ran = locked.detcore("check")
    assert (ran.status, ran.said) == (0, "Every number and output matches numbers.lock.\n")
    assert not locked.site.exists()


def test_a_book_with_no_lock_fails_until_it_is_recorded(tiny):
    assert tiny.detcore("check").status == 1
    assert tiny.detcore("check", "--update").status == 0
    assert '\n    "share:.0%": "67%"' in tiny.read("numbers.lock")
    assert tiny.detcore("check").status == 0


def test_a_changed_setting_names_each_sentence_and_output(locked):
    locked.edit("examples/settings.py", "0.3", "0.1")
    ran = locked.detcore("check")
    assert ran.status == 1
    assert f"{locked.place(EN, '{{ kept')}: kept: 2 → 3\n" in ran.said
    assert "share:.0%: 67% → 100%\n    At 0.1 we keep 3 boxes, or 100%.\n" in ran.said
    assert ran.said.count("we keep") == 1
    assert TH not in ran.said, "each change is listed once for all languages"
    assert "the output of example floor.py#count\n    kept 2 → kept 3" in ran.said
    assert "4 differences from numbers.lock" in locked.build().said
    assert locked.detcore("check", "--update").status == 0
    assert "differ" not in locked.build().said


def test_a_false_claim_is_listed_beside_the_numbers_and_blocks_the_update(locked):
    before = locked.read("numbers.lock")
    locked.edit("examples/settings.py", "0.3", "0.5")
    ran = locked.detcore("check", "--update")
    assert ran.status == 1
    assert "no longer holds. more than one box is kept" in ran.said
    assert ran.said.index("no longer holds") < ran.said.index("share:.0%: 67% → 33%")
    assert ran.said.count("no longer holds") == 1
    assert locked.read("numbers.lock") == before


def test_thai_pages_are_accepted_one_by_one_and_never_by_update(locked):
    locked.edit(EN, "Scores vary.", "Scores\nvary.")
    locked.edit(EN, "EXTRA", "A new thought.")
    locked.edit("docs/index.md", "See", "Read")
    ran = locked.detcore("check", "--update")
    assert ran.status == 1
    assert f"{TH}: its English has changed in #more\n" in ran.said
    ran = locked.detcore("check", "--accept", TH)
    assert ran.status == 1 and TH not in ran.said and "docs/index.th.md" in ran.said
    assert locked.detcore("check", "--accept", "index.th.md").status == 0
    assert locked.detcore("check", "--accept", EN).status == 2


def test_accepting_a_translation_records_no_number(locked):
    locked.edit("examples/settings.py", "0.3", "0.35")
    assert locked.detcore("check", "--accept", TH).status == 1
    assert "0.35" not in locked.read("numbers.lock")


def test_typed_labels_and_removals_are_visible(locked):
    locked.add('{{ typed "1080p" "a video format" }}')
    for page in (EN, TH):
        locked.edit(page, "{{ kept }}", "some")
    said = locked.detcore("check").said
    assert f'{EN}: the typed label "1080p": (not printed) → a video format' in said
    assert f"{EN}: kept: 2 → (not printed)" in said


@pytest.mark.parametrize(
    ("text", "expected"), [('{"format": 2, "pages": 0}', "Update detcore"), ("<<<<<", "damaged")]
)
def test_a_lock_that_cannot_be_read_is_never_overwritten(tiny, text, expected):
    tiny.write("numbers.lock", text)
    ran = tiny.detcore("check", "--update")
    assert ran.status == 2 and expected in ran.said
    assert tiny.read("numbers.lock") == text


def test_a_number_that_is_only_drawn_is_recorded_too(tiny):
    drawing = "show(f'<svg><text x=\"1\">{kept} kept</text></svg>')"
    tiny.add(fence(f"from detcore.figures import show\n{drawing}"))
    tiny.detcore("check", "--update")
    tiny.edit("examples/settings.py", "0.3", "0.1")
    assert "drawn: 2 kept → drawn: 3 kept" in tiny.detcore("check").said


def test_a_change_in_a_translation_alone_is_listed(locked):
    locked.edit("numbers.lock", '"kept 2"\n    ]\n   }\n  }\n }', '"kept 9"\n    ]\n   }\n  }\n }')
    said = locked.detcore("check").said
    assert f"{TH}:5: the output" in said and f"{EN}:" not in said


def test_a_renamed_script_changes_no_number(locked):
    locked.write("examples/floor/lesson.py", locked.read("examples/floor.py"))
    for page in (EN, TH):
        locked.edit(page, "floor.py", "floor/lesson.py")
    assert locked.detcore("check", "--accept", TH).status == 0


def test_only_keeps_the_list_and_the_update_to_some_pages(locked):
    lines = "import settings\nfor row in range(9): print(row * settings.MIN_SCORE)"
    locked.write("docs/reference/rows.md", f"# Rows\n\n{fence(lines)}\n")
    locked.detcore("check", "--update")
    locked.edit("examples/settings.py", "0.3", "0.25")
    assert "more lines" in locked.detcore("check").said
    said = locked.detcore("check", "--only", "rows", "--update").said
    assert "2.4 → " in said and "more lines" not in said and EN not in said
    said = locked.detcore("check").said
    assert EN in said and "rows" not in said


def test_a_book_with_no_settings_is_checked_itself(locked):
    (locked.root / "examples/settings.py").unlink()
    ran = locked.detcore("check")
    assert ran.status == 1 and "No module named 'settings'" in ran.said
