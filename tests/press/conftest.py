import shutil

import pytest

from detcore.book import BOOK_VARIABLE
from tests.press.tiny_book import TinyBook


@pytest.fixture(scope="session")
def warm_results(tmp_path_factory):
    """The tiny book's result cache, so that a test starts a child only for what it changes."""
    book = TinyBook(tmp_path_factory.mktemp("warm"))
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(BOOK_VARIABLE, raising=False)
        book.build()
    return book.root / ".cache"


@pytest.fixture
def tiny(tmp_path, monkeypatch, warm_results):
    monkeypatch.delenv(BOOK_VARIABLE, raising=False)
    book = TinyBook(tmp_path / "หนังสือ ของฉัน")
    shutil.copytree(warm_results, book.root / ".cache")
    return book
