import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from detcore.press.live.controls import Button, Choice, Form, Slider
from detcore.press.live.host import Progress
from detcore.press.live.hosts import NativeHost
from detcore.press.live.labs import Download, Lab
from detcore.press.live.session import Session
from detcore.wording import InputError


class Controls(Form):
    source = Choice("Source", {name: name for name in ("a", "b", "slow", "bad")}, reloads=True)
    level = Slider("Level", 0, 9, step=1, default=0)
    again = Button("Again", reloads=True)


async def load(host):
    if host.controls.source == "bad":
        raise InputError("no such source")
    if host.controls.source == "slow":
        yield Progress("waiting", 1, 4)
        await asyncio.Event().wait()
    yield host.controls.source.upper()


def view(controls, data):
    return f"{data} {controls.source} {controls.level}"


def download(controls, data, kind):
    return Download(data, "")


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
        if event["kind"] != "frame":
            told.append(event.get("text", event["kind"]))
        elif words := event["problem"] or event["view"]:
            assert not (event["problem"] and event["view"])
            told.append(words)

    async def play():
        session = Session(Lab("demo", "Demo", Controls, view, load, download), open_host, emit)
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
    assert told[2:] == ["close", "no such source", "loaded", "no such source"]


def test_a_refusal_ends_with_the_next_load():
    told = story({"source": "bad"}, {"source": "b"})
    assert told[5:] == ["loading", "open ['source'] after A", "B b 0", "close", "loaded"]


def test_a_change_whose_load_gave_nothing_is_still_a_change_to_the_next():
    told = story({"source": "bad"}, {"source": "bad", "again": "1"})
    assert told[6] == "open ['again', 'source'] after A"


def test_nothing_is_downloaded_from_the_data_of_other_inputs():
    files = []
    story(*(lambda session: files.append(session.download("")), {"source": "bad"}) * 2)
    assert files == [Download("A", ""), None]


def test_old_data_is_not_drawn_during_a_slow_load_and_stop_ends_it():
    told = story({"source": "slow"}, {"source": "slow", "level": "5"}, Session.stop)
    assert told[2:] == ["waiting", "close", "loaded"]


def test_any_change_takes_up_a_load_that_was_stopped_with_nothing_to_show():
    told = story({"source": "slow"}, Session.stop, {"source": "slow", "level": "5"})
    assert told.count("loading") == 2


def test_a_load_lets_go_of_its_host_before_the_next_one_opens():
    def change_twice(session):
        session.update({"source": "a"})
        session.update({"source": "b"})

    told = story({"source": "slow"}, change_twice)
    assert told[3:] == [
        *("loading", "loading", "close", "open ['source'] after A", "B b 0", "close", "loaded")
    ]
