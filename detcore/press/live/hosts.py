"""The hosts that labs are given. A book's subject may name a module like this with its own."""

import importlib
import os
from typing import Any

from detcore.press.live.browser_host import BrowserHost
from detcore.press.live.native_host import NativeHost

__all__ = ["HOSTS_VARIABLE", "BrowserHost", "NativeHost", "books_hosts"]

HOSTS_VARIABLE = "DETCORE_HOSTS"


def books_hosts() -> Any:
    return importlib.import_module(os.environ.get(HOSTS_VARIABLE, __name__))
