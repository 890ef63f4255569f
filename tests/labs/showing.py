"""What a lab shows for given values, without a browser."""

import json
import re
from dataclasses import dataclass

import pytest

from detcore.book import current_book
from detcore.handbook.host import NativeHost
from detcore.inference import prepare
from detcore.press.live.first_view import last_data
from detcore.press.live.labs import import_lab
from detcore.press.live.native_host import PICTURES_VARIABLE


@dataclass(frozen=True)
class Shown:
    html: str
    outputs: dict[str, str]
    data: object


def books_lab(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(current_book().examples)
        return import_lab(name)


def shown(name, data=None, files=None, **values):
    """The lab's English view. Give `data` from an earlier call to skip loading it again."""
    book, lab = current_book(), books_lab(name)
    controls = lab.form(**values)
    if data is None:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv(PICTURES_VARIABLE, json.dumps(prepare(book).pictures, default=str))
            data = last_data(lab, NativeHost(controls, files=files))
    html = lab.view(controls, data)
    return Shown(html, dict(re.findall(r'<output name="(\w+)">([^<]*)', html)), data)
