"""The browser's NumPy, whose indices are 32 bits wide, evaluates exactly as the build's does."""

from tests.browser.blocks import CHAPTER, EDITABLE, run_block

# Enough pictures and classes that packed keys pass 2³¹. Python's own generator makes the data,
# since it is the same in every version.
PROGRAM = """
import hashlib, json, random
import numpy as np
from detcore import report
from detcore.evaluation import DetectionSet, Pictures, Truth, compare, evaluate

source = random.Random(1)
draw = lambda *shape: np.reshape([source.random() for _ in range(np.prod(shape))], shape)
boxes = (draw(2000, 4) * 200 + 10).round(1)
picture = 2800 + (draw(2000) * 200).astype(int)
labels = 290 + (draw(2000) * 10).astype(int)
truth = Truth.from_arrays(
    boxes, picture=picture, labels=labels, layout="xywh",
    crowd=draw(2000) < 0.05, difficult=draw(2000) < 0.05,
    pictures=Pictures([f"{n % 7}/{n}.jpg" for n in range(3000)]),
    class_names=[f"c{n}" for n in range(300)],
)
found = DetectionSet.from_arrays(
    np.tile(boxes, (2, 1)) + draw(4000, 4) * 20, draw(4000).round(3), layout="xywh",
    picture=np.tile(picture, 2), labels=np.r_[labels, labels[::-1]],
)
for protocol in ("coco", "voc", "voc07"):
    result = evaluate(truth, found, protocol=protocol)
    data = json.loads(json.dumps(report.as_data(result)), parse_float=lambda x: round(float(x), 11))
    faces = json.dumps(data), report.as_text(result), report.html_body(result)
    print(data["summary"], data["intervals"])
    print([hashlib.sha256(face.encode()).hexdigest()[:12] for face in faces])
    both = compare(truth, found, found.take(found.scores > 0.1), protocol=protocol)
    print(both.overall.only_a, [round(end, 9) for end in both.overall.figures["AP"].interval])
    print(hashlib.sha256(report.comparison_body(both).encode()).hexdigest()[:12])
queue = np.arange(100)[:, None] * [7, 0, 7, 0] + [0, 0, 96, 96]
chained = DetectionSet.from_arrays(queue + 3, np.linspace(1, 0, 100))
print(evaluate(Truth.from_arrays(queue), chained).matching.claimed.tolist())
"""


def test_figures_intervals_and_reports_are_the_same_in_the_browser(open_page, capsys):
    exec(PROGRAM, {})
    natively = capsys.readouterr().out
    output = run_block(open_page(CHAPTER).locator(EDITABLE).first, PROGRAM)
    assert output.inner_text().split() == natively.split()
