"""CSV as spreadsheets save it: the same boxes as a clean file, or a message with the cause."""

import pytest

from detcore.formats import evaluate, read_detections, read_truth
from tests.formats.exports import write
from tests.formats.helpers import coco, notes, refused

HEADER = "image,label,x,y,width,height"
CLEAN = f"{HEADER}\na.jpg,รถยนต์,10.5,20,30,40\nb.jpg,bus,1,2,3,4\n"
SEMICOLONS = CLEAN.replace(",", ";").replace("10.5", "10,5")


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        SEMICOLONS,
        ",,,,,\n" * 60 + CLEAN,
        "sep=;\n" + SEMICOLONS,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("10.5", '"10,5"'),
        CLEAN.replace("10.5", "1.05E+01"),
        CLEAN.replace(",20,", ",๒๐,"),
        CLEAN.replace("10.5", "１０．５"),
        CLEAN.replace(HEADER, "File Name,CLASS,X (px),Y (px),W,H"),
        CLEAN.replace(HEADER, "ชื่อภาพ,คลาส,x,y,กว้าง,สูง"),
        "Survey of 3 May; camera 2,,,,,\n\n" + CLEAN.replace("\nb", "\n,,,,,\n\nb") + ",,,,,\n",
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\nb", f"\n{HEADER}\nb"),
        ",ymax,xmax,ymin,xmin,label,image\n0,60,40.5,20,10.5,รถยนต์,a.jpg\n1,6,4,2,1,bus,b.jpg",
        "image,label,cx,cy,w,h\na.jpg,รถยนต์,25.5,40,30,40\nb.jpg,bus,2.5,4,3,4",
        f'{HEADER},remark\na.jpg,รถยนต์,10.5,20,30,40,"two\nlines"\nb.jpg,bus,1,2,3,4',
    ],
)
def test_the_same_boxes(tmp_path, text):
    truth = read_truth(write(tmp_path / "boxes.csv", text))
    assert truth.boxes.tolist() == [[10.5, 20, 40.5, 60], [1, 2, 4, 6]]
    assert [truth.class_names[label] for label in truth.labels] == ["รถยนต์", "bus"]
    assert truth.pictures.names == ["a.jpg", "b.jpg"]


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        (CLEAN.replace("10.5", "10,5"), ["row 2", "7 cells", "quotation marks"]),
        (CLEAN.replace("10.5", '"1,050"'), ["row 2", "“1,050”", "thousands"]),
        (SEMICOLONS.replace(";1;", ";1.200;"), ["row 3", "“1.200”", "thousands"]),
        (SEMICOLONS.replace("10,5", "1.050"), ["row 2", "thousands"]),
        ("Title\n\n" + CLEAN.replace(",3,", ",3px,"), ["row 5", "“3px”", "“width”"]),
        (CLEAN.replace(",3,", ",,"), ["row 3", "missing"]),
        (CLEAN.replace("1,2,3,4", ",,,"), ["row 3", "missing"]),
        (CLEAN.replace("b.jpg", ""), ["row 3", "“image” is empty"]),
        (CLEAN.replace("bus", ""), ["row 3", "“label” is empty"]),
        (CLEAN + "Exported on 3 May\n", ["row 4", "stands alone"]),
        (CLEAN.replace("x,y,width,height", "xmin,ymin,xmax,ymax").replace("30", "3"), ["inverted"]),
        (CLEAN.replace("height", "depth"), ["“depth”", "Add a header row"]),
        (CLEAN.replace("height", "height,X"), ["two columns"]),
        (f"{HEADER},iscrowd\na,b,1,2,3,4,maybe", ["row 2", "0 or 1"]),
        (f"{HEADER},img_width,img_height\na,b,1,2,3,4,9,9\na,b,1,2,3,4,8,9", ["row 3", "size"]),
        (f'{HEADER},remark\na,b,1,2,3,4,"open\na,b,1,2,3,4,x', ["row 2", "quotation mark"]),
        ("", ["the file is empty"]),
        ("\n" * 60 + "a.jpg,80,60,240,180,car", ["“a.jpg”, “80”", "Add a header row"]),
        (CLEAN + "Total,,,,,\n", ["row 4", "“Total”", "totals"]),
        (CLEAN + ",Grand total,11.5,22,33,44\n", ["row 4", "totals"]),
        (CLEAN + "รวม,2,,,,\n", ["row 4", "totals"]),
        (HEADER, ["no pictures"]),
    ],
)
def test_a_message_names_the_cause(tmp_path, text, saying):
    refused(read_truth, write(tmp_path / "boxes.csv", text), saying=["boxes.csv", *saying])


@pytest.mark.parametrize(("name", "encoding"), [("thai.csv", "cp874"), ("unicode.txt", "utf-16")])
def test_other_encodings_must_be_named(tmp_path, name, encoding):
    (path := tmp_path / name).write_text(CLEAN.replace(",", "\t"), encoding=encoding)
    refused(read_truth, path, saying=["--encoding"])
    assert "รถยนต์" in read_truth(path, encoding=encoding).class_names


def test_a_percent_sign_is_read_but_a_bare_percentage_is_not(tmp_path):
    truth = read_truth(write(tmp_path / "truth.csv", CLEAN))
    text = f"{HEADER},score\nb.jpg,bus,1,2,3,4,57.3%"
    assert read_detections(write(tmp_path / "a.csv", text), truth).scores.tolist() == [0.573]
    refused(read_detections, write(tmp_path / "b.csv", text[:-1]), truth, saying=["row 2", "100"])


def test_a_row_with_only_a_name_is_an_empty_picture(tmp_path):
    truth = write(tmp_path / "truth.csv", f"{HEADER}\na.jpg,car,1,2,3,4\nempty.jpg,,,,,")
    rows = f"{HEADER},score\na.jpg,car,1,2,3,4,0.6\nempty.jpg,car,1,2,3,4,0.9"
    result = evaluate(truth, write(tmp_path / "found.csv", rows))
    assert result.summary["AP"] == 0.5
    assert "without boxes: 1 (“empty.jpg”)" in notes(result)


@pytest.mark.parametrize(("cells", "sizes"), [("640,480", [[640, 480]]), ("30,40", None)])
def test_width_beside_corners_is_the_pictures_unless_it_is_the_boxs(tmp_path, cells, sizes):
    text = f"filename,width,height,class,xmin,ymin,xmax,ymax\na.jpg,{cells},car,10,20,40,60"
    found = read_truth(write(tmp_path / "boxes.csv", text)).pictures.sizes
    assert (None if found is None else found.tolist()) == sizes


@pytest.mark.parametrize("columns", ["image_id,category_id", "image,class"])
def test_numbers_pair_with_ids(tmp_path, columns):
    truth = write(tmp_path / "truth.json", coco(ids=[31], class_ids=[5]))
    found = write(tmp_path / "found.csv", f"{columns},x,y,w,h,conf\n31,5,10,20,30,40,.9")
    assert evaluate(truth, found).summary["AP"] == 1


def test_classes_that_are_called_by_digits_pair_by_name(tmp_path):
    truth = write(tmp_path / "truth.json", coco(classes=["2", "1"]))
    found = write(tmp_path / "found.csv", f"{HEADER},score\na.jpg,2,10,20,30,40,.9")
    assert evaluate(truth, found).summary["AP"] == 1


@pytest.mark.parametrize("cell", ["1.200,5", "1,200.5", "1\u202f200,5"])
def test_thousands_beside_decimals_are_not_ambiguous(tmp_path, cell):
    truth = read_truth(write(tmp_path / "boxes.csv", SEMICOLONS.replace("10,5", cell)))
    assert truth.boxes[0, 0] == 1200.5


def test_one_class_spelled_two_ways(tmp_path):
    names = ("caf\xe9", "cafe\u0301", "Car", "car")
    path = write(tmp_path / "boxes.csv", HEADER + "".join(f"\na,{n},1,2,3,4" for n in names))
    truth = read_truth(path)
    assert truth.class_names == ("Car", "café", "car")
    assert "look-alike classes (“Car” / “car”)" in truth.notes[-1]
    found = write(tmp_path / "found.csv", f"{HEADER},score\na,CAR,1,2,3,4,1")
    merged = evaluate(path, found, rename={"Car": "car"})
    assert merged.truth.class_names == ("car", "café")
    assert merged.at_threshold.tp == 1


def test_a_no_break_space_does_not_split_a_class(tmp_path):
    text = f"{HEADER}\na,traffic light,1,2,3,4\na,traffic\xa0light,1,2,3,4"
    assert read_truth(write(tmp_path / "boxes.csv", text)).class_names == ("traffic light",)


def test_flags_and_areas(tmp_path):
    text = f"{HEADER},iscrowd,difficult,area\na,car,1,2,3,4,TRUE,0,\na,car,1,2,3,4,,1,7"
    truth = read_truth(write(tmp_path / "boxes.csv", text))
    assert (truth.crowd.tolist(), truth.difficult.tolist()) == ([True, False], [False, True])
    assert truth.areas.tolist() == [12, 7]
