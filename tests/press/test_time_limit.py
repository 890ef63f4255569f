import pytest

from detcore.book import Book
from detcore.press.execution.jobs import Job
from detcore.press.execution.runner import Runner
from detcore.press.live.cells import Cell


def failures(folder, code):
    job = Job("page", (Cell(code),))
    return [failed.failure for failed in Runner(Book(folder), 0.4, {}, "").run([job])[job].failures]


def test_time_without_the_processor_is_not_counted(tmp_path):
    assert failures(tmp_path, "import time\ntime.sleep(1)") == []


@pytest.mark.parametrize("endless", ["while True: pass", "time.sleep(999)"])
def test_a_loop_and_an_endless_wait_are_ended_at_their_line(tmp_path, endless):
    (failure,) = failures(tmp_path, f"import time\n{endless}")
    assert (failure.kind, failure.line) == ("TimeLimit", 2)
