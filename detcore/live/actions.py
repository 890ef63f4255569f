"""What a lab's view can ask for: buttons, drag handles, timers, downloads, a slider's end."""

from detcore.press.live.actions import after, bound, download_button, drag, set_button, sets
from detcore.press.live.labs import Download

__all__ = ["Download", "after", "bound", "download_button", "drag", "set_button", "sets"]
