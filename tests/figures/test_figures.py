import re
from xml.etree import ElementTree

import pytest

from detcore import figures as f
from detcore.wording import speaking

NAME = '<b onclick="x">&'
FIGURES = {
    "table": f.table([NAME], [[NAME]], caption=NAME),
    "outputs": f.outputs((NAME, NAME, NAME)),
    "flow": f.flow((NAME, NAME)),
    "figure": f.figure(f.note(NAME), NAME, badge=NAME),
    "picture": f.picture(f.Canvas(90, 90, NAME, NAME), f.Layer([9, 9, 50, 50], "a", [NAME], NAME)),
    "bars": f.bar_chart([f.Bar(NAME, 1, NAME)]),
    "dots": f.dot_rows((NAME, 2, "missed", "○")),
    "lines": f.line_chart(
        [f.Series(NAME, [0, 1], [0, 1])],
        f.Axis(NAME),
        f.Axis(NAME),
        alt=NAME,
        markers=[f.Marker(0.5, 0.5, NAME)],
    ),
}


@pytest.mark.parametrize("name", FIGURES)
def test_names_stay_text(name):
    tree = ElementTree.fromstring(f"<div>{FIGURES[name]}</div>")
    assert '<b onclick="x">&' in "".join(tree.itertext())
    assert not any("onclick" in element.attrib for element in tree.iter())


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Class | Score\nCar | not defined\nx | 1,917"),
        ("th", "คลาส | คะแนน\nรถยนต์ | ไม่นิยาม\nx | 1,917"),
    ],
)
def test_a_table_is_in_the_language_in_force(language, text):
    with speaking(language):
        table = f.table([f.words.label, f.words.score], [[f.class_name("Car"), None], ["x", 1917]])
    assert f.plain_text(table) == text


def test_boxes_are_drawn_where_they_are():
    drawn = f.picture(f.Canvas(640, 480, "x"), f.Layer([[10, 20, 110.4, 220]], "below"))
    assert re.findall(r' d="(M10[^"]*)"', drawn) == ["M10 20H110V220H10z"]


def test_an_undefined_value_is_a_gap_not_a_zero():
    series = f.Series("", [0, 0.25, 0.5, 1], [1, 0.5, None, 0.2])
    chart = f.line_chart([series], f.Axis("x"), f.Axis("y"), alt="x")
    assert re.findall(r' d="([^"]*)"', chart) == ["M0 0L250 500M1000 800"]


def test_show_alone_prints_text(capsys):
    f.show(f.figure(f.picture(f.Canvas(9, 9, "a cat")), "Look"))
    assert capsys.readouterr().out == "[a cat]\nLook\n\n"


def test_only_a_crowd_of_suppressed_boxes_loses_its_dashes():
    def is_solid(style, count):
        return "fig-crowd" in f.picture(f.Canvas(9, 9, ""), f.Layer([[1, 1, 5, 5]] * count, style))

    assert is_solid("suppressed", 500)
    assert not is_solid("suppressed", 3) and not is_solid("missed", 500)
