"""The `handbook` plugin: `press`, with detectors and the handbook's own defaults."""

from mkdocs.config import config_options

from detcore.handbook.subject import Handbook
from detcore.press.plugin import PressConfig, PressPlugin


class HandbookConfig(PressConfig):  # type: ignore[no-untyped-call]
    name = config_options.Type(str, default="handbook")
    whole_site = config_options.Type(bool, default=True)
    manual = config_options.ListOfItems(
        config_options.Type(str), default=["reference/", "contributing/"]
    )


class HandbookPlugin(PressPlugin):  # type: ignore[no-untyped-call]
    config_class = HandbookConfig
    subject = Handbook()
