"""An evaluation as tables for a terminal."""

from collections.abc import Mapping

from detcore.evaluation import Evaluation
from detcore.figures.terminal import Columns, plain
from detcore.report import sentences, tables
from detcore.report.tables import Table
from detcore.wording import Phrase, t


def as_text(evaluation: Evaluation) -> str:
    """The report. `detcore.wording.localise` gives it in another language."""
    return Phrase.of(lambda: _worded(evaluation))


def _worded(evaluation: Evaluation) -> str:
    brief = [*sentences.managers_summary(evaluation), sentences.rule(evaluation)]
    lists = {sentences.PAIRING: sentences.pairing(evaluation), sentences.IN_BRIEF: brief}
    makers = (
        tables.summary,
        tables.advice,
        tables.counting,
        tables.at_threshold,
        tables.classes,
        tables.cameras,
        tables.mistakes,
        tables.mix_ups,
        tables.worst_pictures,
    )
    return laid_out(lists, [make(evaluation) for make in makers])


def laid_out(lists: Mapping[Phrase, list[str]], made: list[Table]) -> str:
    """Sentences under their titles, and then the tables that have rows."""
    blocks = [_block(t(title), list(map(plain, lines))) for title, lines in lists.items()]
    blocks += [_block(one.title, _lines(one)) for one in made if one.rows]
    return "\n\n".join(blocks)


def _block(title: str, lines: list[str]) -> str:
    return "\n".join([plain(title), *(f"  {line}".rstrip() for line in lines)])


def _lines(table: Table) -> list[str]:
    columns = Columns([table.headers, *table.rows], left=range(table.text_columns))
    notes = map(plain, table.note.splitlines())
    return [*columns.heading(table.headers), *map(columns.line, table.rows), *notes]
