import pytest

from detcore import samples
from detcore.book import BOOK_VARIABLE, current_book
from detcore.figures.class_names import CLASS_NAMES, class_name
from detcore.wording import speaking, t, use_catalogues_of
from tests.labs.showing import shown


@pytest.fixture(autouse=True)
def books_words(monkeypatch):
    monkeypatch.delenv(BOOK_VARIABLE, raising=False)
    use_catalogues_of(current_book())


@pytest.mark.parametrize("typed", ["Ginger  CAT ", "แมวส้ม"])
def test_a_phrase_is_known_however_it_is_typed(typed):
    view = shown("words", phrase=typed)
    assert view.outputs == shown("words", phrase="ginger cat").outputs
    assert "a photo of ginger cat" in view.html


def test_a_rival_takes_the_look_alikes():
    alone = shown("words", picture="street-day", phrase="tuk-tuk")
    both = shown("words", alone.data, picture="street-day", phrase="tuk-tuk", rival="car")
    count = '<span class="fig-label is-a"'
    assert 0 < both.html.count(count) < alone.html.count(count)


def test_an_unknown_phrase_gets_suggestions_and_no_boxes():
    view = shown("words", phrase="<b>rickshow")
    assert view.outputs == {} and "&lt;b&gt;rickshow" in view.html and "<b>" not in view.html
    assert ">auto rickshaw</button>" in view.html


def test_an_empty_result_says_what_was_asked():
    assert "nothing detected at 13% or above" in shown("words", phrase="elephant").html


def test_every_phrase_has_a_thai_name_of_its_own():
    own = [phrase for phrase in samples.phrases("owl-vit") if phrase not in CLASS_NAMES]
    with speaking("th"):
        thai, classes = [t(phrase) for phrase in own], set(map(class_name, CLASS_NAMES))
    assert len(own) > 150 and len(set(thai) - classes - set(own)) == len(own)
