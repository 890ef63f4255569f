"""What a manuscript needs of its catalogues."""

from dataclasses import replace

from detcore.press.catalogues.messages import Message, in_python
from detcore.press.catalogues.upkeep import Survey
from detcore.press.faults import Fault
from detcore.press.pages.manuscript import Manuscript


def catalogue_survey(manuscript: Manuscript) -> tuple[Survey, list[Fault]]:
    """The survey, and the faults in how code on the pages themselves gives its words."""
    settings, sheets = manuscript.settings, manuscript.sheets.values()
    originals = [sheet for sheet in sheets if sheet.page.language == settings.languages.original]
    found = [
        one
        for sheet in originals
        for cell in (example.cell for example in sheet.examples)
        if cell.file == sheet.page.file and sheet.page.role == "book"
        for one in in_python(cell.code, cell.file, cell.line)
    ]
    # Where they stand is left out, so that an edit to the prose above them runs nothing again.
    elsewhere = [replace(one, line=1) for one in found if isinstance(one, Message)]
    elsewhere += settings.subject.messages(settings.book)
    excused = {}
    for code in settings.languages.codes:
        marked = [sheet for sheet in originals if code in sheet.page.untranslated]
        theirs = {file for sheet in marked for file in sheet.files_used}
        others = (sheet.files_used for sheet in sheets if sheet.page.language == code)
        excused[code] = sorted(theirs.difference(*others)) if theirs else []
    survey = Survey(list(settings.languages.codes), elsewhere, excused)
    return survey, [one for one in found if isinstance(one, Fault)]
