"""XML files, and the labels in Pascal VOC's: a file per picture."""

from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from detcore.formats.cvat import add_cvat
from detcore.formats.files import at_line, check_box_count, quoted, read_text, refusal
from detcore.formats.gathering import Gathered, stated_size
from detcore.formats.marks import marks_in
from detcore.formats.names import named_after
from detcore.formats.table import BoxTable, Request
from detcore.wording import t

_VOC_BASICS = frozenset(("name", "bndbox", "pose", "truncated"))


def read_xml(path: Path, names: Sequence[str] | None, request: Request) -> BoxTable:
    """One file, or the files `names` in the folder `path`."""
    gathered = Gathered()
    for name in [path.name] if names is None else names:
        source = path if names is None else path / name
        root = _parse(source, request.encoding)
        if root.tag == "annotation":
            _add_voc(gathered, source, name, root)
        elif root.tag == "annotations":
            add_cvat(gathered, source, name.rpartition(".")[0], root)
        else:
            raise refusal(
                source,
                t(
                    "the XML starts with {tag}, not VOC's <annotation> or CVAT's <annotations>. "
                    "Export the labels in one of those forms, or move this file away.",
                    tag=quoted(root.tag),
                ),
            )
        check_box_count(path, len(gathered))
    return gathered.table(path)


def _parse(path: Path, encoding: str) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml import ElementTree as GuardedTree

    text = read_text(path, encoding).lstrip()
    try:
        # Entities can only be declared in a DOCTYPE, and the guarded parser is much slower.
        return GuardedTree.fromstring(text) if "<!DOCTYPE" in text else ElementTree.fromstring(text)
    except DefusedXmlException:
        raise refusal(
            path,
            t("this XML declares entities, which are never expanded. Remove its <!DOCTYPE …>."),
        ) from None
    except ElementTree.ParseError as error:
        raise refusal(
            at_line(path, error.position[0]),
            t(
                "the XML is broken ({error}). Mend it or export it again; & must be written &amp;.",
                error=error,
            ),
        ) from None


def _add_voc(gathered: Gathered, source: Path, relative_name: str, root: Element) -> None:
    """The picture is named after the XML file, as in the devkit: `<filename>` is often stale."""
    gathered.formats["VOC XML"] = None
    name, stated_name = named_after(relative_name, root.findtext("filename") or "")
    size = stated_size(root.findtext("size/width"), root.findtext("size/height"))
    picture = gathered.add_picture(source, name, size, stated_name)
    for position, item in enumerate(root.findall("object"), start=1):
        try:
            corners = item.findall("bndbox")[0]
            gathered.add_box(
                picture,
                item.findtext("name") or "",
                [float(corners.findtext(side, "")) for side in ("xmin", "ymin", "xmax", "ymax")],
                item.findtext("score") or item.findtext("confidence"),
                _voc_marks(item),
            )
        except (ValueError, IndexError):
            raise refusal(
                gathered.place(picture, position),
                t(
                    "an object needs a <name>, and a <bndbox> with a plain number in each of "
                    "<xmin>, <ymin>, <xmax> and <ymax>. Mend it or remove it."
                ),
            ) from None


def _voc_marks(item: Element) -> int:
    """From tags such as `<difficult>`, and from the `<attributes>` that CVAT adds."""
    fields = [(tag.tag, tag.text) for tag in item if tag.tag not in _VOC_BASICS]
    for attribute in item.iter("attribute"):
        fields.append((attribute.findtext("name", ""), attribute.findtext("value")))
    return marks_in(fields)
