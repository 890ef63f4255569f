from tests.site.installing import installed, wheel  # noqa: F401
