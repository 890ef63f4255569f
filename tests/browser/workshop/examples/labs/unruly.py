"""A lab that can be told to hang, to raise or to take its worker down."""

import os

from detcore.live.controls import Button, Choice, Form
from detcore.live.host import Progress
from detcore.wording import InputError, t

TITLE = "Unruly"


class Controls(Form):
    manner = Choice("Manner", {name: name for name in ("calm", "hang", "raise", "refuse", "die")})
    count = Button("Count for ever", reloads=True)


async def load(host):
    counted = 0
    yield counted
    while host.controls.count:
        counted += 1
        yield Progress("Counting")
        yield counted
        await host.sleep(0.02)


def view(controls, counted):
    while controls.manner == "hang":
        pass
    if controls.manner == "raise":
        raise KeyError("a slip")
    if controls.manner == "refuse":
        raise InputError(t("Not <b>that</b>."))
    if controls.manner == "die":
        os.abort()
    return f'<p>Counted <output name="counted">{counted}</output></p>'
