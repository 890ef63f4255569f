"""The calls that the lab shell makes. Each takes the lab's name as `payload["lab"]`."""

import asyncio
import dataclasses
import re
from contextlib import closing
from typing import Any

from detcore.press.live.browser_calls import Emit
from detcore.press.live.browser_host import CHOSEN_FILES
from detcore.press.live.hosts import books_hosts
from detcore.press.live.labs import import_lab
from detcore.press.live.session import Session

# A reader knows their file as `cam1/0001.jpg`, not by where the worker mounted it.
_MOUNT = re.compile(f"{CHOSEN_FILES.as_posix()}/[\\w-]+/\\w+/files/?")

_sessions: dict[str, Session] = {}


async def watch(payload: dict[str, Any], emit: Emit) -> None:
    """Opens the lab afresh, and sends its events for as long as the worker lives."""
    name = payload["lab"]

    host = books_hosts().BrowserHost
    if name in _sessions:
        _sessions[name].stop()
    _sessions[name] = Session(
        import_lab(name),
        lambda *arguments: closing(host(name, *arguments)),
        lambda event: emit(_with_own_names(event)),
    )
    emit({"kind": "opened"})
    await asyncio.Event().wait()


def update(payload: dict[str, Any], emit: Emit) -> dict[str, str]:
    return _sessions[payload["lab"]].update(payload["fields"])


def stop(payload: dict[str, Any], emit: Emit) -> None:
    _sessions[payload["lab"]].stop()


def download(payload: dict[str, Any], emit: Emit) -> dict[str, str] | None:
    file = _sessions[payload["lab"]].download(payload["kind"])
    return _with_own_names(dataclasses.asdict(file)) if file else None


async def sort(payload: dict[str, Any], emit: Emit) -> dict[str, Any]:
    return _with_own_names(
        await _sessions[payload["lab"]].sort(payload["control"], payload.get("aimed"))
    )


def _with_own_names(message: dict[str, Any]) -> dict[str, Any]:
    worded = (key for key in ("text", "view", "problem") if message.get(key))
    return message | {key: _MOUNT.sub("", message[key]) for key in worded}
