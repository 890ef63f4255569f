"""What a lab shows for given values, without a browser."""

import re
from dataclasses import dataclass

import pytest

from detcore.book import current_book
from detcore.press.runtime.first_view import last_data
from detcore.press.runtime.native_host import NativeHost
from detcore.press.live.labs import import_lab
from detcore.wording import localise


@dataclass(frozen=True)
class Shown:
    html: str
    outputs: dict[str, str]
    data: object


def shown(name, data=None, files=None, **values):
    """The lab's English view. Give `data` from an earlier call to skip loading it again."""
    book = current_book()
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(book.examples)
        lab = import_lab(name)
    controls = lab.form(**values)
    if data is None:
        data = last_data(lab, NativeHost(book, controls, files=files))
    html = localise(lab.view(controls, data), "en")
    return Shown(html, dict(re.findall(r'<output name="(\w+)">([^<]*)', html)), data)
