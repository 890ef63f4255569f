"""Lab `squeeze`: what is left of a car once its frame has been pressed into a small square."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

from sketches import largest

from detcore import samples
from detcore.figures import Canvas, figure, note, outputs, percent, picture, side_by_side
from detcore.live.controls import Choice, Form, Slider
from detcore.live.host import Host, Pixels, Size
from detcore.wording import t

TITLE = t("Lab: squeeze a car")
CAMERAS = {"720p": (1280, 720), "1080p": (1920, 1080), "4k": (3840, 2160)}
OUR_SIDE = 300
CAR_SHAPE = 0.6  # height ÷ width


class Controls(Form):
    camera = Choice(
        t("Camera"),
        {name: f"{width} × {height}" for name, (width, height) in CAMERAS.items()},
        default="1080p",
        reloads=True,
    )
    width = Slider(
        t("Car's width in pixels"),
        10,
        190,
        step=5,
        default=40,
        reloads=True,
    )
    side = Choice(
        t("Network's input"),
        {side: f"{side} × {side}" for side in (150, OUR_SIDE, 600)},
        default=OUR_SIDE,
        reloads=True,
    )


@dataclass(frozen=True)
class Car:
    """The taxi as drawn, and addresses of it at the camera's size and at the network's."""

    drawn: Pixels
    before: str
    after: str


def sizes(controls: Controls) -> tuple[Size, tuple[float, float]]:
    """The car's width and height in the camera's frame, and after the squeeze."""
    frame_width, frame_height = CAMERAS[controls.camera]
    width, height = controls.width, round(controls.width * CAR_SHAPE)
    return (width, height), (
        width * controls.side / frame_width,
        height * controls.side / frame_height,
    )


async def load(host: Host[Controls]) -> AsyncIterator[Car]:
    if host.previous is None:
        x1, y1, x2, y2 = largest(samples.answer_key("street-day"), "car").astype(int).tolist()
        drawn = (await host.picture("street-day"))[y1:y2, x1:x2].copy()
    else:
        drawn = host.previous.drawn
    before, (width, height) = sizes(host.controls)
    after = max(1, round(width)), max(1, round(height))
    yield Car(
        drawn,
        await host.show(drawn, exact=True, size=before),
        await host.show(drawn, exact=True, size=after),
    )


def view(controls: Controls, data: Car) -> str:
    (width, height), (seen_width, seen_height) = sizes(controls)
    before, after = f"{width} × {height}", f"{seen_width:.1f} × {seen_height:.1f}"
    left = seen_width * seen_height / (width * height)
    story = t(
        "A car of {before} pixels reaches the network as {after}.", before=before, after=after
    )
    return (
        side_by_side(
            _enlarged(data.before, width, height, t("In the camera's frame")),
            _enlarged(data.after, seen_width, seen_height, t("After the squeeze")),
            narrow=True,
        )
        + outputs(
            ("seen", t("Size after"), after),
            ("left", t("Pixels left"), percent(left, 1)),
            (
                "work",
                t("Work (ours is 1×)"),
                f"≈ {(controls.side / OUR_SIDE) ** 2:g}×",
            ),
        )
        + note(story, announce=True)
    )


def _enlarged(url: str, width: float, height: float, caption: str) -> str:
    """The car's own pixels, blown up to one height in a panel of one shape."""
    spare = (height / CAR_SHAPE - width) / 2
    car = Canvas(width, height, t("A pink taxi. {caption}.", caption=caption), url)
    return figure(picture(car, crop=[-spare, 0, width + spare, height], pixelated=True), caption)
