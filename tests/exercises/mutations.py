"""Every program that is one small slip away from a given one."""

import ast
import copy

_ARITHMETIC = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
}
_ORDERS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
_OPPOSITES = {ast.Is: ast.IsNot, ast.IsNot: ast.Is, ast.In: ast.NotIn, ast.NotIn: ast.In}
_CONFUSED_CALLS = {"min": ["max"], "max": ["min", "sum"], "sum": ["len", "max"], "len": ["sum"]}


def mutants(code):
    """Each as `(the changed line, the whole code)`. Only the bodies of functions are changed."""
    tree = ast.parse(code)
    seen = {ast.unparse(tree)}
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        inside = [node for statement in function.body for node in ast.walk(statement)]
        names = {argument.arg for argument in function.args.args}
        names |= {node.id for node in inside if _is_name(node, ast.Store)}
        for node in inside:
            for slip in _slips(node, sorted(names)):
                # A copy in which the node already counts as copied, to its slip.
                mutant = ast.unparse(copy.deepcopy(tree, {id(node): slip}))
                if mutant not in seen:
                    seen.add(mutant)
                    yield _changed_line(ast.unparse(tree), mutant), mutant


def _changed_line(before, after):
    lines = [line for line in after.split("\n") if line not in before.split("\n")]
    return " ".join(line.strip() for line in lines)


def _is_name(node, use):
    return isinstance(node, ast.Name) and isinstance(node.ctx, use)


def _slips(node, names):
    match node:
        case ast.BinOp(left, op, right):
            yield from (left, right)
            yield from (ast.BinOp(left, other(), right) for other in _ARITHMETIC[type(op)])
            if not isinstance(op, ast.Add | ast.Mult):
                yield ast.BinOp(right, op, left)
        case ast.AugAssign(target, op, value):
            yield ast.Assign([target], value, lineno=0)
            yield from (ast.AugAssign(target, other(), value) for other in _ARITHMETIC[type(op)])
        case ast.Compare(left, [op], [right]):
            others = _ORDERS if type(op) in _ORDERS else [_OPPOSITES[type(op)]]
            yield from (ast.Compare(left, [other()], [right]) for other in others)
            yield from (left, ast.Constant(True), ast.Constant(False))
        case ast.BoolOp(op, values):
            yield ast.BoolOp(ast.Or() if isinstance(op, ast.And) else ast.And(), values)
            yield from values
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.IfExp(_, body, otherwise):
            yield from (body, otherwise)
        case ast.If(_, body, otherwise):
            yield ast.If(ast.Constant(True), body, otherwise)
        case ast.Call(ast.Name(name), arguments, keywords):
            for other in _CONFUSED_CALLS.get(name, []):
                yield ast.Call(ast.Name(other), arguments, keywords)
            if name != "float":
                yield from arguments
        case ast.SetComp(element, generators):
            yield ast.ListComp(element, generators)
        case ast.Subscript(value, ast.Slice()):
            yield value
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + step) for step in (-1, 1))
        case ast.Constant(None):
            yield ast.Constant(0)
        case ast.Attribute(ast.Name("settings")):  # a number typed in place of the book's
            yield from map(ast.Constant, (0, 0.1, 0.3, 0.4, 0.6, 0.9))
            yield from (ast.BinOp(node, ast.Mult(), ast.Constant(near)) for near in (0.99, 1.01))
        case ast.Name(name, ast.Load()) if name in names:
            yield from map(ast.Name, names)
            yield from map(ast.Constant, (0, 1, 2))
