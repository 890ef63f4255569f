"""Run jobs, each in a child process of its own: fresh state, fresh imports and a time limit."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import msgspec
from tqdm import tqdm

from detcore.book import Book
from detcore.downloads import cache_folder
from detcore.press.execution.exec_scope import ExecScope
from detcore.press.execution.jobs import CellFailure, Job, Result
from detcore.press.execution.results import ResultCache
from detcore.press.execution.time_limit import PATIENCE
from detcore.press.live.cells import Failure
from detcore.wording import LANGUAGE_VARIABLE

_CHILD = Path(__file__).with_name("child.py")
_MOST_CHILDREN = 8
_START_UP_SECONDS = 60


@dataclass(frozen=True)
class Runner:
    """`context` names whatever else results depend on; `seconds` is the limit for each cell."""

    book: Book
    seconds: float
    environment: Mapping[str, str]
    context: str

    def run(self, jobs: Iterable[Job]) -> dict[Job, Result]:
        cache = ResultCache(self.book, self.context)
        known = {job: cache.get(job) for job in dict.fromkeys(jobs)}
        results = {job: result for job, result in known.items() if result}
        due = [job for job in known if job not in results]
        if not due:
            return results

        def run_and_keep(job: Job) -> Result:
            result = self._run_in_child(job)
            cache.put(job, result)
            return result

        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_CHILDREN))
        try:
            done = pool.map(run_and_keep, due)
            shown = tqdm(done, "Running examples", len(due), leave=False, disable=None)
            results.update(zip(due, shown, strict=True))
        finally:
            pool.shutdown(cancel_futures=True)
        cache.forget_old_entries()
        return results

    def _run_in_child(self, job: Job) -> Result:
        environment = {
            **os.environ,
            **self.environment,
            **self.book.environment(),
            LANGUAGE_VARIABLE: job.language,
            "PYTHONHASHSEED": "0",
            "PYTHONOPTIMIZE": "",
            "PYTHONUTF8": "1",
            "MKDOCS_CONFIG_DIR": str(self.book.root),  # as markdown-exec promises its blocks
        }
        with tempfile.TemporaryDirectory(prefix="detcore-", ignore_cleanup_errors=True) as folder:
            work = Path(folder)
            (work / "job.json").write_bytes(msgspec.json.encode(job))
            arguments = [_CHILD, self.book.root, work, self.seconds, cache_folder()]
            with (work / "log.txt").open("wb") as log:
                try:
                    status = subprocess.run(
                        [sys.executable, "-P", *map(str, arguments)],
                        stdin=subprocess.DEVNULL,
                        stdout=log,
                        stderr=log,
                        cwd=self.book.root,
                        env=environment | {"TMPDIR": folder},  # a job's own scratch is no input
                        timeout=PATIENCE * self.seconds * (len(job.cells) + 1) + _START_UP_SECONDS,
                    ).returncode
                except subprocess.TimeoutExpired:
                    status = None
            if (work / "result.json").exists():
                return msgspec.json.decode((work / "result.json").read_bytes(), type=Result)
            return Result(failures=[self._why_it_ended(job, work, status)])

    def _why_it_ended(self, job: Job, work: Path, status: int | None) -> CellFailure:
        def read(name: str) -> str:
            file = work / name
            return file.read_text(encoding="utf-8", errors="replace") if file.exists() else ""

        at, stack = int(read("cell.txt") or 0), read("stack.txt")
        line = job.cells[at].line if job.cells else 1
        if not stack and status is not None:
            message = f"Python ended with exit status {status}"
            return CellFailure(at, Failure("Ended", message, line, read("log.txt")[-2000:].strip()))
        main_thread = ExecScope.with_true_places(stack.rpartition("\nThread 0x")[2])
        frames = re.findall(r'(?m)^  File "(.*)", line (\d+) in (.*)$', main_thread)[::-1]
        own = [
            place
            for place, (file, _, _) in enumerate(frames)
            if file in {cell.file for cell in job.cells}
        ]
        frames = frames[own[0] :] if own else frames
        shown = [f'  File "{file}", line {number}, in {name}' for file, number, name in frames]
        stack = "\n".join(["Traceback (most recent call last):", *shown])
        line = int(frames[0][1]) if own and job.cells else line
        return CellFailure(at, Failure("TimeLimit", f"{self.seconds:g} s", line, stack))
