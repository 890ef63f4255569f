"""The labs' side of `detcore`, as an author imports it. The code is in `detcore.press.live`."""
