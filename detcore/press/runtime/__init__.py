"""What a built site needs to run Python in the browser, and each lab's first view."""

from detcore.press.runtime.first_view import last_data, render_lab
from detcore.press.runtime.licences import Notice, notices
from detcore.press.runtime.native_host import NativeHost
from detcore.press.runtime.site import site_files

__all__ = ["NativeHost", "Notice", "last_data", "notices", "render_lab", "site_files"]
