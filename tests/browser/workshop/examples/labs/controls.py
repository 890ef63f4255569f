"""Every kind of control and action, with outputs that simply repeat their values."""

from detcore.live.actions import Download, after, bound, download_button, drag, set_button
from detcore.live.controls import Button, Choice, Form, Hidden, Number, Slider, Text, Toggle
from detcore.press.live.form import controls_of
from detcore.wording import escape, t

TITLE = t("Controls")


class Controls(Form):
    share = Slider("Share", 0.0, 1.0, step=0.01, default=0.3, shown="{:.0%}")
    steps = Choice("Steps", {5: "five", 9: "nine"}, style="buttons")
    stepping = Toggle("Stepping", default=True)
    step = Slider("Step", 0, 99, step=1, default=99, buttons=True, shown_when=lambda c: c.stepping)
    guess = Number("Guess", 0, 20, step=1, default=0, below=True, enter_presses="answer")
    answer = Button("Answer", sets=lambda c: {"round": c.round + 1}, below=True)
    words = Text("Words")
    round = Hidden(1, in_address=False)
    countdown = Hidden(0)
    left = Hidden(10, 0, 100)
    right = Hidden(30, 0, 100)


def view(controls, data):
    values = {name: getattr(controls, name) for name in controls_of(Controls)}
    values["step"] = min(controls.step, controls.steps)
    return (
        "".join(
            f'<p>{name} <output name="{name}">{escape(value)}</output></p>'
            for name, value in values.items()
        )
        + bound("step", controls.steps)
        + set_button("Count down", countdown=3)
        + download_button("Save")
        + f'<svg viewBox="0 0 100 20" width="400"><rect x="{controls.left}" height="20" '
        f'width="{controls.right - controls.left}"{drag("Box", x=["left", "right"])}/></svg>'
        + (after(0.05, countdown=controls.countdown - 1) if controls.countdown else "")
    )


def download(controls, data, kind):
    return Download("share.txt", f"{t('share')} {controls.share}", "text/plain")
