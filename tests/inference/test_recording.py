import shutil

import numpy as np
import pytest

from detcore import samples
from detcore.book import LARGE_MODELS_VARIABLE, Book, packaged_book
from detcore.downloads import DownloadError
from detcore.inference import Detector, load_detector, owl_vit, prepare, read_picture
from detcore.inference.recording import live
from detcore.samples import packing
from detcore.scenes import draw_scene
from detcore.wording import InputError
from tests.press.tiny_book import TinyBook, fence
from tests.reference_data import reference_folder

LISTED = """
[pictures.lane]
seed = 11
models = ["photo"]
description = "A lane"

[surveys.few]
model = "photo"
first_seed = 11
count = 3
width = 640
"""


@pytest.fixture
def book(tmp_path):
    """A book that lists one scene and one small survey, both recorded."""
    book = Book(tmp_path)
    (book.models / "recordings").mkdir(parents=True)
    shutil.copy(packaged_book().models / "photo.toml", book.models)
    (book.models / "recordings" / "recorded.toml").write_text(LISTED, encoding="utf-8")
    assert len(prepare(book, update=True).differences) == 3
    return book


def nudge(book, file, array, steps):
    path = book.models / "recordings" / file
    arrays = packing.load(path)
    packing.save(path, arrays | {array: arrays[array] + steps})
    return path.read_bytes()


def test_the_committed_recordings_match_the_live_models_and_fit_in_12_mb():
    prepared = prepare(packaged_book())
    assert prepared.differences == []
    assert sum(path.stat().st_size for path in prepared.recordings.iterdir()) < 12_000_000
    for name in samples.picture_names():
        picture = samples.picture(name)
        assert read_picture(prepared.pictures[name]).shape == (picture.height, picture.width, 3)


def test_samples_give_back_what_the_model_and_the_scene_gave(book, monkeypatch):
    monkeypatch.setenv(samples.RECORDINGS_VARIABLE, str(prepare(book).recordings))
    scene = draw_scene(11)
    now, recorded = load_detector("photo").candidates(scene.picture), samples.candidates("lane")
    assert np.abs(now.class_scores - recorded.class_scores).max() < 0.001
    assert np.abs(now.boxes - recorded.boxes).max() < 1
    assert np.array_equal(samples.answer_key("lane").boxes, scene.key.boxes)

    survey = samples.survey("few", count=1)
    assert np.array_equal(survey.truth.boxes, scene.key.boxes)
    assert np.array_equal(survey.visible, scene.key.visible)
    assert (survey.width, survey.height, survey.light.tolist()) == (640, 360, [scene.light])
    assert survey.detections.boxes[:, 2].max() > 640 and "Vehicle" in survey.detections.set_aside


@pytest.mark.parametrize(
    ("file", "array"), [("lane.photo.npz", "logits"), ("few.survey.npz", "scores")]
)
def test_within_the_tolerance_the_recording_is_used_and_kept(book, file, array):
    nudged = nudge(book, file, array, steps=2)
    prepared = prepare(book, update=True)
    assert prepared.differences == [] and (prepared.recordings / file).read_bytes() == nudged


@pytest.mark.parametrize(
    ("file", "array", "steps", "message"),
    [
        ("lane.photo.npz", "logits", 100, "a score differs"),
        ("lane.photo.npz", "encodings", 50, "a box differs"),
        ("lane.picture.npz", "key_boxes", 1, "`key_boxes` has changed"),
        ("few.survey.npz", "scores", 500, "no close twin"),
    ],
)
def test_beyond_it_live_output_is_used_until_an_update(book, file, array, steps, message):
    committed = book.models / "recordings" / file
    live, fingerprint = committed.read_bytes(), prepare(book).fingerprint
    nudged = nudge(book, file, array, steps)

    prepared = prepare(book)
    (difference,) = prepared.differences
    assert file in difference and message in difference
    assert (prepared.recordings / file).read_bytes() == live and committed.read_bytes() == nudged
    assert prepared.fingerprint == fingerprint

    prepare(book, update=True)
    assert committed.read_bytes() == live and prepare(book).differences == []


@pytest.fixture
def with_two_stages(book):
    for file in packaged_book().models.glob("street-rcnn.*"):
        shutil.copy(file, book.models)
    models = 'models = ["street-rcnn"]\ninside.street-rcnn = ["proposals", "objectness"]'
    listed = LISTED.replace('models = ["photo"]', models)
    (book.models / "recordings" / "recorded.toml").write_text(listed, encoding="utf-8")
    prepare(book, update=True)
    return book


def test_proposals_may_change_places(with_two_stages):
    path = with_two_stages.models / "recordings" / "lane.street-rcnn.npz"
    arrays = packing.load(path)
    packing.save(
        path, arrays | {name: arrays[name][::-1] for name in ("proposals", "boxes", "scores")}
    )
    assert prepare(with_two_stages).differences == []


@pytest.mark.parametrize(
    ("array", "message"),
    [
        ("proposals", "no close twin"),
        ("scores", "`scores` differs"),
        ("objectness", "`objectness`"),
    ],
)
def test_any_other_output_is_held_to_the_live_one(with_two_stages, array, message):
    nudge(with_two_stages, "lane.street-rcnn.npz", array, steps=400)
    [difference] = prepare(with_two_stages).differences
    assert message in difference


def test_a_survey_counts_the_work_that_the_layers_add_up_to():
    assert samples.survey("street").cost.multiply_adds == samples.graph("street").multiply_adds


@pytest.mark.parametrize(
    ("old", "new", "read"),
    [
        ("seed = 1454", "seed = 1455", lambda: samples.outputs("street-day", "detr")),
        ('"goal",', '"goal", "goat",', lambda: samples.phrases("owl-vit")),
    ],
)
def test_a_slow_recording_goes_with_what_it_was_made_from(tmp_path, monkeypatch, old, new, read):
    read()
    copy = shutil.copytree(packaged_book().models / "recordings", tmp_path / "recordings")
    listed = (copy / "recorded.toml").read_text(encoding="utf-8")
    (copy / "recorded.toml").write_text(listed.replace(old, new), encoding="utf-8")
    monkeypatch.setenv(samples.RECORDINGS_VARIABLE, str(copy))
    with pytest.raises(InputError, match="other weights or settings"):
        read()


def test_a_large_model_is_run_only_on_request_and_a_refusal_is_reported(book, monkeypatch, capsys):
    shutil.copy(packaged_book().models / "owl-vit.toml", book.models)
    shutil.copy(
        packaged_book().models / "recordings/phrases.owl-vit.npz", book.models / "recordings"
    )
    (book.models / "recordings/recorded.toml").write_text(
        f'phrases = ["a"]{LISTED}', encoding="utf-8"
    )

    def refused(card):
        raise DownloadError("The hub said no.")

    monkeypatch.setattr(owl_vit, "imported", refused)
    monkeypatch.delenv(LARGE_MODELS_VARIABLE, raising=False)
    assert prepare(book).differences == [] and "hub" not in capsys.readouterr().err
    monkeypatch.setenv(LARGE_MODELS_VARIABLE, "1")
    assert prepare(book).differences == []
    assert "owl-vit were not checked. The hub said no." in capsys.readouterr().err


def test_damaged_and_unlisted_recordings_are_reported(book):
    (book.models / "recordings" / "few.survey.npz").write_bytes(b"<<<<<<< HEAD")
    (book.models / "recordings" / "old.photo.npz").touch()
    damaged, unlisted = prepare(book).differences
    assert "damaged" in damaged and "no longer lists it" in unlisted


def test_a_warm_call_runs_no_model(book, monkeypatch):
    monkeypatch.delattr(Detector, "outputs")
    assert prepare(book).differences == []


def test_a_scene_that_street_was_trained_on_is_refused(book):
    listed = LISTED.replace("first_seed = 11", "first_seed = 999_999")
    (book.models / "recordings" / "recorded.toml").write_text(listed, encoding="utf-8")
    with pytest.raises(InputError, match="few: `street` was trained on"):
        prepare(book)


@pytest.fixture
def with_coco_survey(book, monkeypatch):
    """The same book, with the handbook's survey of `photo` on photographs."""
    recordings = book.models / "recordings"
    for name in ("coco-labels.json", "photo.coco.npz"):
        shutil.copy(packaged_book().models / "recordings" / name, recordings)
    listed = f'{LISTED}\n[coco_surveys.photo]\nmodel = "photo"\n'
    (recordings / "recorded.toml").write_text(listed, encoding="utf-8")
    for name, value in book.environment().items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv(LARGE_MODELS_VARIABLE, raising=False)
    return book


@pytest.mark.parametrize(
    ("old", "new", "holds"),
    [
        ('sha256 = "d0', 'sha256 = "00', False),
        ("iou_limit = 0.5", "iou_limit = 0.6", False),
        ("min_score = 0.3", "min_score = 0.6", True),
        ("A small, fast", "A quick", True),
    ],
)
def test_a_survey_that_cannot_be_run_again_goes_with_its_model(with_coco_survey, old, new, holds):
    assert prepare(with_coco_survey, update=True).differences == []
    card = with_coco_survey.models / "photo.toml"
    text = card.read_text(encoding="utf-8")
    assert old in text
    card.write_text(text.replace(old, new), encoding="utf-8")
    if holds:
        assert len(samples.coco_survey("photo").truth) == 842
    else:
        with pytest.raises(InputError, match="other weights or settings"):
            samples.coco_survey("photo")


def test_a_full_build_holds_it_to_the_live_model(with_coco_survey, monkeypatch):
    reference_folder("coco-photos")
    monkeypatch.setenv(LARGE_MODELS_VARIABLE, "1")
    assert prepare(with_coco_survey).differences == []
    nudge(with_coco_survey, "photo.coco.npz", "scores", 500)
    [difference] = prepare(with_coco_survey).differences
    assert "photo.coco.npz" in difference and "no close twin" in difference


@pytest.mark.parametrize(("file", "counts"), [("boxes.py", True), ("cli/main.py", False)])
def test_an_edit_to_the_library_runs_the_models_again(tmp_path, monkeypatch, file, counts):
    (tmp_path / "cli").mkdir()
    monkeypatch.setattr(live, "PACKAGE", tmp_path)
    before = live.code_key.__wrapped__()
    (tmp_path / file).write_text("# edited", encoding="utf-8")
    assert (live.code_key.__wrapped__() != before) == counts


def test_a_wrong_entry_is_the_one_fault_of_a_build(tmp_path):
    tiny = TinyBook(tmp_path)
    tiny.edit("mkdocs.yml", "press:", "handbook:")
    tiny.add(fence("from detcore import samples\nsamples.picture('lane')"))
    tiny.write("models/recordings/recorded.toml", LISTED.replace("seed = 11\nm", "sead = 11\nm"))
    said = tiny.detcore("check").said
    assert "sead" in said and "1 fault to mend" in said
