import pytest

from detcore import samples
from tests.labs.showing import books_lab, shown


@pytest.mark.parametrize("picture", books_lab("attention").form.picture.choices)
def test_the_surest_query_looks_mostly_at_its_own_box(picture):
    outputs = shown("attention", picture=picture).outputs
    best = samples.candidates(picture, "detr").best_class()
    assert int(outputs["query"]) == best.scores.argmax()
    assert int(outputs["inside"].rstrip("%")) > 50


def test_each_query_comes_once_and_the_last_have_no_object():
    data = shown("attention").data
    views = [shown("attention", data, rank=rank) for rank in range(1, 101)]
    assert sorted(int(view.outputs["query"]) for view in views) == list(range(100))
    assert "answers “person”" in views[0].html and "answers “no object”" in views[-1].html


def test_the_other_boxes_come_on_request():
    assert "Other queries" not in shown("attention").html
    assert "Other queries" in shown("attention", others=True).html
