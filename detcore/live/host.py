"""What a lab's `load` may ask of the world. `detect` needs the `handbook` plugin."""

from detcore.handbook.host import Host
from detcore.press.live.browser_host import MOST_MEGAPIXELS
from detcore.press.live.host import Chosen, Pixels, Progress, Size, size_within

__all__ = ["MOST_MEGAPIXELS", "Chosen", "Host", "Pixels", "Progress", "Size", "size_within"]
