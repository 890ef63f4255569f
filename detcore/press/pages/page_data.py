"""What a page tells the shell about its own code and numbers: `shell/page/page-data.ts`."""

import json
from typing import Any

from detcore.press.live.numbers import root_name
from detcore.press.pages.blocks import Example, Exercise, label
from detcore.press.pages.facts import Cited
from detcore.press.pages.manuscript import Sheet
from detcore.press.pages.resolving import Computed


def page_data(sheet: Sheet) -> str:
    data = {
        "page": sheet.page.name,
        "language": sheet.page.language,
        "cells": [_cell(sheet, example) for example in sheet.examples],
        "numbers": {key: _number(key, number) for key, number in sheet.numbers.items()},
        "exercises": {
            block.id: {"starter": block.starter.code, "check": block.check.code}
            for block in sheet.blocks
            if isinstance(block, Exercise)
        },
    }
    encoded = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
    return f'<script type="application/json" id="page-data">{encoded}</script>'


def _cell(sheet: Sheet, example: Example) -> dict[str, Any]:
    cell = {"id": example.id, "source": example.source, **vars(example.cell)}
    if (example.result or example.prints_markdown) and label(example) in sheet.outputs:
        cell["unformatted"] = sheet.outputs[label(example)].html
    return cell


def _number(key: str, number: Computed | Cited) -> dict[str, Any]:
    described = {"text": number.text, "expression": key}
    if isinstance(number, Cited):
        origin = {"citation": number.source.citation, "url": number.source.url}
        return {"kind": "fact", **described, **origin, "where": number.where}
    kind = "setting" if root_name(key) == "settings" else "computed"
    return {"kind": kind, **described, **vars(number.origin)}
