import re

import pytest

from tests.labs.showing import shown

VARIANTS = ["per_class", "soft"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_variant_that_changes_nothing_says_so_and_leads_to_one_that_does(variant):
    html = shown("nms", **{variant: True}).html
    assert "plain NMS keeps the same boxes" in html
    picture = re.search(r"picture&quot;: &quot;([\w-]+)", html)[1]

    plain, varied = shown("nms", picture=picture), shown("nms", picture=picture, **{variant: True})
    gained = int(varied.outputs["kept"]) - int(plain.outputs["kept"])
    assert varied.html.count("fig-label is-focus") == gained > 0


def test_every_box_at_once_leaves_the_picture_to_be_seen():
    html = shown("nms", nms=False, min_score=0.0).html
    opacity, paths = re.search(
        r'<g class="is-kept" stroke-opacity="(.+?)">(.+?)</g>', html
    ).groups()
    assert float(opacity) < 0.2
    assert paths.count("z") == 1917
