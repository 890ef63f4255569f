"""A child process's entry: `python -P child.py BOOK WORK_FOLDER SECONDS IGNORED_FOLDER`.

It is run by its path, so that no part of `detcore` is imported before the watcher has started.
"""

import os
import runpy
import signal
import sys
from pathlib import Path


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends the job, not just one cell of it
    book, work, seconds, downloads = sys.argv[1:]
    inputs = runpy.run_path(str(Path(__file__).with_name("inputs.py")))
    watcher = inputs["InputWatcher"](Path(book))
    watcher.ignored += [Path(work), Path(downloads)]
    if str(inputs["PACKAGE"].parent) not in sys.path:
        sys.path.insert(0, str(inputs["PACKAGE"].parent))
    watcher.start()

    import msgspec

    from detcore.press.execution.work import Worker

    sys.path.insert(0, str(Path(book, "examples")))
    result = Worker(Path(work), float(seconds), watcher.files_read).do_job()
    result.inputs = watcher.inputs()
    Path(work, "result.json").write_bytes(msgspec.json.encode(result))
    os._exit(0)  # a thread that an example left running must not hold up the build


if __name__ == "__main__":
    main()
