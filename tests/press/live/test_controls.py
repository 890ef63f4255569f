import pytest

from detcore.press.live.actions import bound
from detcore.press.live.controls import Choice, Form, Hidden, Slider, Text, Toggle
from detcore.press.live.form import as_text, controls_of, parse_fields
from detcore.press.live.lab_markup import lab_markup
from detcore.press.live.labs import Lab, lab_names


class Controls(Form):
    score = Slider("คะแนน", 0.0, 1.0, step=0.01, default=0.3, shown="{:.0%}")
    step = Slider("Step", 0, 99, step=1, default=99, shown_when=lambda c: c.on)
    side = Choice("Side", {300: "<small>", 640: "large"})
    on = Toggle("On", default=True)
    corner = Hidden(40, 0, 300)
    words = Text("Words", default='"quoted"')


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("score", "1", 1.0),  # both ends are in range
        ("score", "0", 0.0),
        ("step", "7", 7),
        ("side", "640", 640),
        ("on", "0", False),
        ("corner", "300", 300),
    ],
)
def test_text_becomes_a_value_of_the_defaults_type(name, text, value):
    values, refused = parse_fields(Controls, {name: text})
    assert (values[name], type(values[name]), refused) == (value, type(value), [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("score", text) for text in ("", "nan", "inf", "30", "-0.1", "0,3")),
        ("step", "1.5"),
        ("side", "301"),
        ("on", "yes"),
        ("corner", "301"),
        ("words", "x" * 2001),
    ],
)
def test_unfit_text_gives_way_to_the_default_and_is_named(name, text):
    values, refused = parse_fields(Controls, {name: text})
    assert (values[name], refused) == (getattr(Controls(), name), [name])


def test_every_default_survives_the_trip_through_text():
    defaults = {name: control.default for name, control in controls_of(Controls).items()}
    as_fields = {name: as_text(value) for name, value in defaults.items()}
    assert parse_fields(Controls, as_fields) == (defaults, [])


def test_a_form_inherits_replaces_and_checks_its_controls():
    class More(Controls):
        extra = Toggle("Extra")
        corner = Controls.corner.but(default=1)

    assert list(controls_of(More)) == ["extra", "score", "step", "side", "on", "corner", "words"]
    assert (More(score=0.5).score, More().corner, Controls().corner) == (0.5, 1, 40)
    with pytest.raises(TypeError, match="scroe"):
        More(scroe=0.5)


def test_the_first_view_bounds_and_hides_controls_and_keeps_text_as_text():
    lab = Lab("demo", "Demo", Controls, lambda controls, data: "<p>view</p>" + bound("step", 12))
    view, bounds = lab.draw(Controls(), None)
    page = lab_markup(lab, view, lab.field_states(Controls(), bounds))
    assert 'max="12"' in page and '<span class="lab-readout">12</span>' in page
    assert "คะแนน" in page and "30%" in page
    assert "&lt;small&gt;" in page and 'value="&quot;quoted&quot;"' in page
    assert lab.field_states(Controls(on=False), bounds)["step"]["hidden"]


def test_helper_modules_are_not_labs(tmp_path):
    (tmp_path / "labs").mkdir()
    for name in ("__init__", "_shared", "count_race", "nms"):
        (tmp_path / "labs" / f"{name}.py").touch()
    assert lab_names(tmp_path) == ["count-race", "nms"]
