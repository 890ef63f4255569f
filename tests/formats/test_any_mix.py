"""The same boxes give the same figures, whichever tool wrote either side."""

import pytest

from detcore.formats import evaluate, find_pictures, read_truth
from tests.formats.exports import DETECTION_WRITERS, TRUTH_WRITERS, made_up_set, write_pictures

SET = made_up_set()


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    truths = {form: write(SET, folder / "truth" / form) for form, write in TRUTH_WRITERS.items()}
    found = {form: write(SET, folder / "found" / form) for form, write in DETECTION_WRITERS.items()}
    return truths, found, write_pictures(SET, folder / "pictures")


@pytest.mark.parametrize("truth", TRUTH_WRITERS)
@pytest.mark.parametrize("detections", DETECTION_WRITERS)
def test_every_pair_of_forms_gives_the_figures_of_the_arrays(written, truth, detections):
    truths, found, pictures = written
    images = pictures if truth in ("csv", "label-studio") else None
    result = evaluate(truths[truth], found[detections], images=images, min_score=0.3)
    expected = SET.evaluation(min_score=0.3)
    assert 0.2 < expected.summary["AP"] < 0.9
    assert result.summary == pytest.approx(expected.summary, abs=1e-12)
    assert result.at_threshold == expected.at_threshold
    assert result.cameras == expected.cameras
    assert not [note for note in result.detections.notes if "Warning" in note]


@pytest.mark.parametrize("form", ["ultralytics", "roboflow-yolo", "darknet", "labelimg"])
def test_an_exports_own_pictures_are_found_for_the_report(written, form):
    path = written[0][form]
    names = read_truth(path).pictures.names
    found = find_pictures(names, path)
    assert sorted(names) == sorted(SET.names)
    assert all(found[name].as_posix().endswith(name) for name in names)


def test_a_name_in_the_labels_cannot_reach_outside_the_folder_of_pictures(written):
    truths, _, pictures = written
    outside = str(truths["labelimg"] / "cam2/0005.png")
    found = find_pictures([outside, "../cam2/0005.png"], truths["coco"], pictures / "cam1")
    assert all(path.parent == pictures / "cam1" for path in found.values())
