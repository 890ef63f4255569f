"""COCO evaluation beside pycocotools, faster-coco-eval and hotcoco, in CPU time and peak memory."""

import contextlib
import importlib
import io
import json
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np

import detcore
from detcore import report
from detcore.evaluation import evaluate, intervals, match
from tests.benchmarks.harness import Row, interleaved, peak_megabytes
from tests.evaluation.made_up import coco_like, with_outlines

# name: where COCO is, where COCOeval is, the target from files
PEERS = {
    "hotcoco": ("hotcoco.COCO", "hotcoco.COCOeval", 1),
    "faster-coco-eval": ("faster_coco_eval.COCO", "faster_coco_eval.COCOeval_faster", 10),
    "pycocotools": ("pycocotools.coco.COCO", "pycocotools.cocoeval.COCOeval", 50),
}


def run(seed):
    for detections in (40_000, 500_000):
        made_up = coco_like(seed, 5000, detections)
        size = f"5,000 pictures, {detections:,} detections"
        with tempfile.TemporaryDirectory() as folder:
            paths = write_files(made_up, Path(folder), seed)
            yield from already_loaded(size, made_up, paths)
            yield from from_files(size, paths)
    yield from growth(seed)
    yield from the_rest(seed)
    yield from comparing(seed)


def write_files(made_up, folder, seed):
    labels, results = made_up.as_coco()
    paths = [folder / "truth.json", folder / "detections.json"]
    for path, content in zip(paths, (with_outlines(labels, seed), results), strict=True):
        path.write_text(json.dumps(content, separators=(",", ":")), encoding="utf-8")
    return [str(path) for path in paths]


def already_loaded(size, made_up, paths):
    truth, detections = made_up.loaded()
    loaded = peer_load("hotcoco", *paths)
    times = agreeing(
        {
            "ours": lambda: list(evaluate(truth, detections).summary.values()),
            "hotcoco": partial(peer_figures, "hotcoco", *loaded),
        }
    )
    yield Row(f"Loaded: {size}", times["ours"], "ms", "hotcoco", times["hotcoco"], least_ratio=2)


def from_files(size, paths):
    def theirs(peer):
        return peer_figures(peer, *peer_load(peer, *paths))

    for peer, (_, _, target) in PEERS.items():
        contenders = {
            "ours": lambda: list(detcore.evaluate(*paths).summary.values()),
            peer: partial(theirs, peer),
        }
        times = agreeing(contenders, rounds=5 if peer == "hotcoco" else 1)
        yield Row(f"From files: {size}", times["ours"], "ms", peer, times[peer], least_ratio=target)
    yield Row(
        f"Peak memory from files: {size}",
        peak_megabytes(f"import detcore; detcore.evaluate(*{paths!r}).summary"),
        "MB",
        "hotcoco",
        peak_megabytes(
            f"from hotcoco import COCO, COCOeval; truth = COCO({paths[0]!r})\n"
            f"run = COCOeval(truth, truth.loadRes({paths[1]!r}), 'bbox')\n"
            "run.evaluate(); run.accumulate(); run.summarize()"
        ),
        least_ratio=1,
    )


def growth(seed):
    """Ten times the data should cost about ten times as much."""
    sets = {scale: coco_like(seed, 5000 * scale, 500_000 * scale).loaded() for scale in (1, 10)}
    runs = {scale: lambda data=data: evaluate(*data).summary for scale, data in sets.items()}
    times, _ = interleaved(runs, rounds=3)
    peaks = {}
    for scale, function in runs.items():
        tracemalloc.start()
        function()
        peaks[scale] = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    work = "50,000 pictures and 5,000,000 detections against a tenth of that"
    yield Row(f"Time, {work}", times[10] / times[1], "times", most=15)
    yield Row(f"Working memory, {work}", peaks[10] / peaks[1], "times", most=11)


def the_rest(seed):
    data = coco_like(seed, 5000, 500_000).loaded()
    warm, small = evaluate(*data), match(*coco_like(seed, 500, 10_000).loaded())
    size = "5,000 pictures, 500,000 detections"
    times, _ = interleaved(
        {
            f"Intervals: {size}": lambda: intervals(warm.matching, 0.4),
            f"Whole HTML report from loaded data: {size}": lambda: report.html_page(
                evaluate(*data)
            ),
            f"The report at another threshold: {size}": lambda: report.html_body(warm.at(0.4)),
            "Counts, overall and by size: 10,000 detections": lambda: (
                small.counts(0.4),
                small.by_size(0.4),
            ),
        },
        rounds=3,
    )
    yield from (Row(work, time) for work, time in times.items())


def comparing(seed):
    """Everything that `compare --json` prints, beside what `evaluate --json` prints for each."""
    for pictures, detections in ((100, 2000), (500, 10_000), (5000, 40_000), (5000, 500_000)):
        with tempfile.TemporaryDirectory() as folder:
            truth, a = write_files(coco_like(seed, pictures, detections), Path(folder), seed)
            results, b = json.loads(Path(a).read_text(encoding="utf-8")), Path(folder) / "b.json"
            del results[::10]
            b.write_text(json.dumps(results), encoding="utf-8")
            contenders = {"ours": partial(compared, truth, a, b), "two": partial(each, truth, a, b)}
            times = agreeing(contenders, rounds=1 if pictures > 500 else 3)
        work = f"Comparing two files: {pictures:,} pictures, {detections:,} detections"
        yield Row(work, times["ours"], "ms", "evaluate, twice", times["two"])


def compared(truth, a, b):
    overall = report.comparison_data(detcore.compare(truth, a, b))["overall"]
    return overall["AP"]["a"], overall["AP"]["b"]


def each(truth, *runs):
    return [report.as_data(detcore.evaluate(truth, run))["summary"]["AP"] for run in runs]


def agreeing(contenders, rounds=5):
    times, answers = interleaved(contenders, rounds=rounds)
    for name, answer in answers.items():
        np.testing.assert_allclose(answer, answers["ours"], rtol=0, atol=1e-9, err_msg=name)
    return times


def peer_load(peer, truth_path, detections_path):
    with contextlib.redirect_stdout(io.StringIO()):
        truth = named(PEERS[peer][0])(truth_path)
        return truth, truth.loadRes(detections_path)


def peer_figures(peer, truth, detections):
    with contextlib.redirect_stdout(io.StringIO()):
        evaluation = named(PEERS[peer][1])(truth, detections, "bbox")
        evaluation.evaluate()
        evaluation.accumulate()
        evaluation.summarize()
    return list(evaluation.stats[:12])


def named(path):
    module, _, name = path.rpartition(".")
    return getattr(importlib.import_module(module), name)
