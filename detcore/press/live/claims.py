"""An author's `assert` backs a sentence of the book. A reader's change may well make it untrue."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass

from detcore.press.live.cells import Cell, Scope
from detcore.wording import escape, t

_NOTE = "__false_claim__"


@dataclass(frozen=True)
class FalseClaim:
    condition: str
    message: str

    @property
    def html(self) -> str:
        condition = f"<code>{escape(self.condition)}</code>"
        untrue = escape(t("With your change, this is no longer true:"))
        reason = t(
            "That is fine. This assert only checks what the book's text says, so the code ran on."
        )
        said = f"<q>{escape(self.message)}</q> " if self.message else ""
        return f'<p class="false-claim">{untrue} {said}{condition} {escape(reason)}</p>'


class ForgivingScope(Scope):
    """Notes each of the book's `assert`s that fails, and goes on. A reader's own still raises."""

    def __init__(self, published: Iterable[str]) -> None:
        super().__init__()
        self._claims = {
            ast.unparse(node.test)
            for code in published
            for node in ast.walk(ast.parse(code))
            if isinstance(node, ast.Assert)
        }
        self.false_claims: dict[str, FalseClaim] = {}
        self.namespace[_NOTE] = self._note

    def parse(self, cell: Cell) -> ast.Module:
        softened = _Softener(self._claims).visit(super().parse(cell))
        return ast.fix_missing_locations(ast.Module(softened.body, []))

    def _note(self, condition: str, message: object) -> None:
        self.false_claims.setdefault(condition, FalseClaim(condition, str(message)))


class _Softener(ast.NodeTransformer):
    """Turns `assert test, message` into `test or note(message)`, so that even a loop goes on."""

    def __init__(self, claims: set[str]) -> None:
        self._claims = claims

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        condition = ast.unparse(node.test)
        if condition not in self._claims:
            return node
        about = [ast.Constant(condition), node.msg or ast.Constant("")]
        note = ast.Call(ast.Name(_NOTE, ast.Load()), about, [])
        return ast.copy_location(ast.Expr(ast.BoolOp(ast.Or(), [node.test, note])), node)
