"""The one door from the page into Python. Everything that passes it is JSON."""

import importlib
import inspect
import json
from collections.abc import Callable
from typing import Any

Emit = Callable[[Any], None]


async def dispatch(module: str, name: str, payload: str, send: Callable[[str], object]) -> str:
    """Calls `module.name(payload, emit)`, which may be async. `emit` reaches the page at once."""

    def emit(event: object) -> None:
        send(json.dumps(event, ensure_ascii=False))

    result = getattr(importlib.import_module(module), name)(json.loads(payload), emit)
    return json.dumps(await result if inspect.isawaitable(result) else result, ensure_ascii=False)
