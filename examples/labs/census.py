"""Lab `census`: count what many cameras see, the way `detcore census` does."""

from collections import Counter
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path

import settings

from detcore import samples
from detcore.census import Inventory, Result, Source, find_pictures
from detcore.detections import Detections
from detcore.detectors import select
from detcore.figures import Canvas, note, words
from detcore.live.controls import Button, Choice, Files, Form, Slider
from detcore.live.host import Host, Pixels, Progress, size_within
from detcore.wording import InputError, t
from labs._census_wall import MOST_SHOWN, Wall, draw
from labs._pixels import coarsen, dim

TITLE = t("Lab: count a city")
SCENE_MODEL, PHOTO_MODEL = "street-yolo", "photo"
STREETS = (
    *(f"street-{name}" for name in ("day", "jam", "dusk", "night", "rain", "quiet", "wide")),
    *(f"street-count-{number}" for number in range(1, 6)),
)
# Each dozen cameras watches the same streets, so all of them have the same true counts.
KINDS: dict[str, Callable[[Pixels], Pixels]] = {
    "": lambda pixels: pixels,
    t("mirrored"): lambda pixels: pixels[:, ::-1].copy(),
    t("coarse"): partial(coarsen, factor=10),
    t("dim"): partial(dim, percent=10),
}
LOWEST_SCORE = 0.05
MOST_PICTURES = 500
SCENE_SIDE = 144  # the first view carries a dozen thumbnails in the page itself
OWN_SIDE = 640  # a lone picture fills the lab


class Controls(Form):
    cameras = Choice(
        t("Cameras"),
        {len(STREETS) * kinds: str(len(STREETS) * kinds) for kinds in range(1, len(KINDS) + 1)},
        style="buttons",
        reloads=True,
        shown_when=lambda controls: not controls.own,
    )
    min_score = Slider(
        words.min_score, LOWEST_SCORE, 1.0, step=0.01, default=settings.MIN_SCORE, shown="{:.2f}"
    )
    run = Button(t("Count them now"), model=SCENE_MODEL, reloads=True)
    own = Files(
        t("Use my pictures"), accept="image/*", many=True, model=PHOTO_MODEL, sets={"run": 0}
    )


async def load(host: Host[Controls]) -> AsyncIterator[Wall | Progress]:
    if host.controls.own:
        steps = _count_own(host)
    elif host.controls.run:
        steps = _count_scenes(host)
    else:
        steps = _recall_scenes(host)
    async for step in steps:
        yield step


def view(controls: Controls, data: Wall) -> str:
    remark = ""
    if data.truth and not controls.run:
        remark = note(
            t(
                "The counts for these {count} streets are recorded. “Count them now” runs the "
                "detector on this device, for as many cameras as you choose.",
                count=len(STREETS),
            )
        )
    return remark + draw(data, controls.min_score)


async def _recall_scenes(host: Host[Controls]) -> AsyncIterator[Wall]:
    wall = _scene_wall(host.controls.cameras)
    await host.recordings(SCENE_MODEL)
    for source in wall.inventory.sources[: len(STREETS)]:
        about = samples.picture(source.path).description
        wall.thumbnails[source.name] = await _thumbnail(
            host, await host.picture(source.path), about
        )
        found = samples.detections(source.path, SCENE_MODEL, LOWEST_SCORE)
        wall.results.append(Result(source, found))
    yield wall


async def _count_scenes(host: Host[Controls]) -> AsyncIterator[Wall | Progress]:
    wall = _scene_wall(host.controls.cameras)
    kinds = list(KINDS.values())
    yield wall
    for index, source in enumerate(wall.inventory.sources):
        yield _progress(wall)
        pixels = kinds[index // len(STREETS)](await host.picture(source.path))
        found = await _detect(host, SCENE_MODEL, pixels)
        about = samples.picture(source.path).description
        wall.thumbnails[source.name] = await _thumbnail(host, pixels, about)
        wall.results.append(Result(source, found))
        yield wall


async def _count_own(host: Host[Controls]) -> AsyncIterator[Wall | Progress]:
    wall = Wall(_own_inventory((await host.files("own")).folder))
    yield wall
    for index, source in enumerate(wall.inventory.sources):
        yield _progress(wall)
        try:
            pixels = await host.decode(Path(source.path))
        except InputError as error:
            wall.results.append(Result(source, None, str(error).replace(f"{source.path}: ", "")))
        else:
            found = await _detect(host, PHOTO_MODEL, pixels)
            if index < MOST_SHOWN:
                wall.thumbnails[source.name] = await _thumbnail(host, pixels, source.name, OWN_SIDE)
            wall.results.append(Result(source, found))
        yield wall


def _scene_wall(cameras: int) -> Wall:
    wall = Wall(Inventory())
    views = [(kind, *street) for kind in KINDS for street in enumerate(STREETS, start=1)]
    for kind, number, street in views[:cameras]:
        name = f"{t('Street')} {number} {kind}".strip()
        key = samples.answer_key(street)
        wall.inventory.cameras.append(name)
        wall.inventory.sources.append(Source(street, name, camera=name))
        wall.truth[name] = Counter(key.class_names[label] for label in key.labels[~key.crowd])
    return wall


def _own_inventory(folder: Path) -> Inventory:
    inventory = find_pictures([folder])
    if (count := len(inventory.sources)) > MOST_PICTURES:
        raise InputError(
            t(
                "That is {count:,} pictures, and this lab takes {most_pictures}. Choose fewer, or "
                "use the command `detcore census`.",
                count=count,
                most_pictures=MOST_PICTURES,
            )
        )
    return inventory


async def _detect(host: Host[Controls], model: str, pixels: Pixels) -> Detections:
    """Down to the slider's lowest score, so that moving it needs no new run."""
    height, width = pixels.shape[:2]
    guesses = await host.detect(model, pixels)
    return select(samples.card(model), guesses, width, height, min_score=LOWEST_SCORE)


async def _thumbnail(
    host: Host[Controls], pixels: Pixels, about: str, side: int = SCENE_SIDE
) -> Canvas:
    height, width = pixels.shape[:2]
    return Canvas(width, height, about, await host.show(pixels, size=size_within(pixels, side)))


def _progress(wall: Wall) -> Progress:
    return Progress(t("Counting…"), len(wall.results), len(wall.inventory.sources))
