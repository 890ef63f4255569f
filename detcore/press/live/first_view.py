"""A lab at its default settings, rendered by the build so that the page teaches without scripts."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from detcore.press.live.host import Host, Progress
from detcore.press.live.hosts import books_hosts
from detcore.press.live.lab_markup import lab_markup
from detcore.press.live.labs import Lab, import_lab


def render_lab(name: str) -> str:
    """The lab's `<section>`, with `@site/` links. The book's `examples/` must be on `sys.path`."""
    lab = import_lab(name)
    controls = lab.form()
    host = books_hosts().NativeHost(controls)
    view, bounds = lab.draw(controls, last_data(lab, host))
    return lab_markup(lab, view, lab.field_states(controls, bounds))


def last_data(lab: Lab, host: Host[Any]) -> Any:
    """The last data that the lab's `load` yields."""

    async def load_to_the_end() -> Any:
        data = [step async for step in lab.load(host) if not isinstance(step, Progress)]
        if not data:
            raise TypeError(f"Lab {lab.name}: load() ended without yielding any data")
        return data[-1]

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(load_to_the_end())
    with ThreadPoolExecutor(1) as elsewhere:  # a notebook or a browser test has this thread's loop
        return elsewhere.submit(asyncio.run, load_to_the_end()).result()
