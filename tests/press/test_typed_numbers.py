import pytest

from detcore.press.pages.reading import Page, parse_page
from detcore.press.pages.typed_numbers import allowed_in, refuse_typed_numbers


def faults_in(text):
    page = parse_page(Page("chapters/06-suppression.md", text, language="th"))
    refuse_typed_numbers(page, allowed_in("th"))
    return page.faults


@pytest.mark.parametrize(
    "text",
    [
        "Recall is 83%.",
        "เหลือ๕กรอบ",
        "เหลือ5กรอบ",
        "## 5 boxes survive {#five}",
        "## 0.5 is the limit {#limit}",
        "# 6. From 1,917 guesses",
        "| car | 0.38 |",
        "A 52px box",
        "300x300 pixels",
        "AP@0.5",
        "**7** boxes, _8_ boxes",
        "1917. That is how many.",
        "0.5 is the limit.",
        "- 3 boxes",
        "1. Keep 3 boxes.",
        "Chapter 6 keeps 12 boxes.",
        "Take a step 0.5 wide.",
        "In this part 40% are missed.",
        "We drew 2016 boxes.",
        "[recall of 83%](08-threshold.md)",
        "![12 cars](street.png)",
        '<img src="a.png" alt="12 cars">',
        "<td>12</td>",
        '!!! note "Only 12 left"',
        "It costs $5 and saves $10.",
        "About ½ of them",
        "---\ndescription: All 1,917 boxes\n---\n",
        "A `tick and 12 boxes",
        "At each step 40 boxes go",
        "In this table 12 cars",
        "IoU-0.75",
        "Recall-87 is a good recall",
        "x12",
        "THB500",
        "Cars (2048)",
        "Boxes (1917)",
        "<kbd>87</kbd>",
        '<abbr title="87 cars">a</abbr>',
        '[a](a.md){ title="87 cars" }',
        '[a](a.md "87 cars")',
        "<a title=87>a</a>",
        "12 Marchers",
    ],
)
def test_refused(text):
    assert [fault.problem[:17] for fault in faults_in(text)] == ["A number is typed"]


@pytest.mark.parametrize(
    "text",
    [
        "MobileNetV2, F1, AP50, YOLOv8, float16, ResNet-50, Apache-2.0, UTF-8 and 3D",
        "Week 7, Lesson 3 and the Chapter 6 lab",
        "On 12 March 2027, March 12, 2027, 2027-03-12 or 12 March",
        "สัปดาห์ที่ 7 วันที่ 12 มีนาคม 2570",
        "x1, y2, H2O and <kbd>F5</kbd> <kbd>1</kbd>",
        "ค่าF1ของMobileNetV2",
        "1. First\n2. Second\n    10) Tenth\n\n๑. ข้อแรก",
        "# 6. Suppression\n## 6.2 The floor {#floor-2}",
        "# 6 Suppression",
        "See Chapter 8, chapters 3 and 4, Figure 2 and step 3.",
        "ดูบทที่ 8 และ 9 กับขั้นที่ ๒",
        "$x^2 + 1$ and\n\n$$\n\\frac{1}{2}\n$$",
        "`nms(iou_limit=0.45)` and ``a `1` b``",
        "```python\nx = 1\n\n# 2\n```",
        "[8. Thresholds](08-threshold.md#part-2), [8](08-threshold.md)",
        "[arXiv:1512.02325](https://arxiv.org/abs/1512.02325) <https://a.org/2016>",
        "(Liu et al., 2016), Redmon (2018), Liu และคณะ (2016)[^1]",
        '![A street](street-2.png){ width=300 } <br data-n="2"> &#8211; <!-- 12 -->',
        '{{ kept }} {{ share:.0% }} {{ rows.0.name }} {{ typed "1080p" "a format" }}',
        "---\nsearch:\n  boost: 2\n---\n",
    ],
)
def test_allowed(text):
    assert faults_in(text) == []


def test_the_line_is_counted_through_fences_and_formulas():
    (fault,) = faults_in("```\n1\n```\n\n$$\n2\n$$\n\n<!--\n3\n-->\nfour is 4")
    assert fault.line == 12
