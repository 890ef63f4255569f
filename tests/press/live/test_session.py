import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from detcore.press.live.controls import Choice, Form, Slider
from detcore.press.live.host import Progress
from detcore.press.live.hosts import NativeHost
from detcore.press.live.labs import Lab
from detcore.press.live.session import Session
from detcore.wording import InputError


class Controls(Form):
    source = Choice("Source", {name: name for name in ("a", "b", "slow", "bad")}, reloads=True)
    level = Slider("Level", 0, 9, step=1, default=0)


async def load(host):
    if host.controls.source == "bad":
        raise InputError("no such source")
    if host.controls.source == "slow":
        yield Progress("waiting", 1, 4)
        await asyncio.Event().wait()
    yield host.controls.source.upper()


def view(controls, data):
    return f"{data} {controls.source} {controls.level}"


async def let_it_run():
    for _ in range(20):
        await asyncio.sleep(0)


def story(*acts):
    """What a session says, and when its hosts open and close, as each act is played in turn."""
    told = []

    @contextmanager
    def open_host(controls, changed, previous):
        told.append(f"open {sorted(changed)} after {previous}")
        try:
            yield NativeHost(controls)
        finally:
            told.append("close")

    def emit(event):
        told.append(event.get("view") or event.get("text") or event["kind"])

    async def play():
        session = Session(Lab("demo", "Demo", Controls, view, load), open_host, emit)
        session.update({})
        await let_it_run()
        assert told == ["loading", "open [] after None", "A a 0", "close", "loaded"]
        told.clear()
        for act in acts:
            act(session) if callable(act) else session.update(act)
            await let_it_run()
        return told.copy()

    with ThreadPoolExecutor(1) as elsewhere:  # a browser test may hold this thread's event loop
        return elsewhere.submit(asyncio.run, play()).result()


def test_only_a_reloading_control_loads_again():
    assert story({"level": "3"}, {"level": "3", "source": "b"}) == [
        *("A a 3", "loading", "open ['source'] after A", "B b 3", "close", "loaded")
    ]


def test_old_data_is_never_shown_under_the_settings_of_a_load_that_failed():
    told = story({"source": "bad"}, {"source": "bad", "level": "2"})
    assert told[2:] == ["close", "no such source", "A a 0", "loaded", "A a 2"]


def test_sliders_work_during_a_slow_load_and_stop_ends_it():
    told = story({"source": "slow"}, {"source": "slow", "level": "5"}, Session.stop)
    assert told[2:] == ["waiting", "A a 0", "A a 5", "close", "loaded"]


def test_a_load_lets_go_of_its_host_before_the_next_one_opens():
    def change_twice(session):
        session.update({"source": "a"})
        session.update({"source": "b"})

    told = story({"source": "slow"}, change_twice)
    assert told[4:] == [
        *("loading", "loading", "close", "open ['source'] after A", "B b 0", "close", "loaded")
    ]
