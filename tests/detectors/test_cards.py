import gc

import pytest

from detcore.detectors import card_names, read_card
from detcore.wording import InputError, speaking
from tests.detectors.helpers import PLAIN_OUTPUT, card_text, write_card


@pytest.mark.parametrize("name", card_names())
def test_the_books_cards_are_complete(name):
    card = read_card(name)
    assert card.name == name and card.licence and card.weights.sha256 and card.mistakes
    assert card.title and card.summary and card.source


@pytest.mark.parametrize(
    ("title", "language", "expected"),
    [
        ('"not defined"', "en", "not defined"),
        ('"not defined"', "th", "ไม่นิยาม"),
        ('"My {own} model"', "th", "My {own} model"),
        ('{ en = "Mine", th = "ของฉัน" }', "en", "Mine"),
        ('{ en = "Mine", th = "ของฉัน" }', "th", "ของฉัน"),
        ('{ en = "Mine", fr = "Le mien" }', "fr", "Le mien"),
        ('{ en = "Mine", fr = "Le mien" }', "th", "Mine"),
    ],
)
def test_a_text_comes_from_its_table_or_the_catalogue(tmp_path, title, language, expected):
    with speaking(language):
        assert write_card(tmp_path, f"title = {title}\n{card_text()}").title == expected


def test_a_short_card_gets_the_usual_defaults(tmp_path):
    card = write_card(tmp_path)
    assert (card.name, card.classes) == ("mine", ("car", "bus"))
    assert (card.selection.min_score, card.selection.nms) == (0.3, True)
    # msgspec 0.23 crashes here if a constrained float shares a union with a fixed tuple.
    gc.collect()


def test_a_card_saved_by_notepad_is_read(tmp_path):
    text = card_text().replace("car", "รถยนต์").replace("\n", "\r\n")
    (tmp_path / "การ์ด.toml").write_bytes(text.encode("utf-8-sig"))
    assert read_card(tmp_path / "การ์ด.toml").classes == ("รถยนต์", "bus")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (card_text().replace("format = 1", "format = 2"), "found 2. This detcore reads no other"),
        (card_text().replace("format = 1", ""), "expected `format = 1`"),
        (card_text().replace('"car",', '"car"'), r"line 2"),
        (card_text().replace('"bus"', '"car"'), "'car' more than once"),
        (card_text().replace('file = "model.onnx"', ""), "either `file` or `importer`"),
        (card_text(selection="min_scor = 0.5"), "unknown field `min_scor` - at `selection`"),
        (card_text(selection="min_score = 30"), r"<= 1.0 - at `selection.min_score`"),
        (card_text(selection="min_score = nan"), r"at `selection.min_score`"),
        (card_text(selection='overlapping = [["car", "van"]]'), "'van', which is not in"),
        (card_text(input='resize = "stretch"'), r"size = \[width, height\]"),
        (card_text(input='type = "float32"'), "`std` above 0"),
        (card_text().replace('"car", "bus"', ""), "one name or more in `classes`"),
        ('prompt = "a {}"\n' + card_text(), "`prompt` with `importer"),
        (card_text(input="bicubic = true"), "no `bicubic`"),
        (card_text(input="centred = true"), 'resize = "letterbox"'),
        (card_text(output=f'{PLAIN_OUTPUT}\nlabels = "a"\nobjectness = true'), "either `labels`"),
        (card_text(input="std = 255"), 'type = "float32"'),
        (card_text(output='box_format = "ltrb"\nactivation = "none"'), "output.box_format"),
        (card_text(output='box_format = "xyxy"'), "missing required field `activation`"),
        ('title = {th = "ของฉัน"}\n' + card_text(), "at `title`"),
    ],
    ids=lambda value: "card" if "\n" in value else value,
)
def test_a_faulty_card_is_refused_with_its_file_and_place(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"mine\.toml.*{message}"):
        write_card(tmp_path, text)


def test_an_unknown_name_or_a_file_of_weights_lists_the_choices(tmp_path):
    (tmp_path / "best.pt").touch()
    for model in ("yolo", tmp_path / "best.pt"):
        with pytest.raises(InputError, match=r"photo.*TOML card"):
            read_card(model)
