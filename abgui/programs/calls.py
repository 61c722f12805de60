"""Proposes how to call a student's function, from the text of their file. Nothing is run."""

import ast
import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from abgui.support.message import Message, Refusal, excerpt, msg

CS50_NAMES = ("initial_state", "player", "actions", "result", "terminal", "utility")
GIVEN_NAMES = ("tree", "position", "game")

Function = ast.FunctionDef
_SEARCH = re.compile(
    r"(?i)alpha.?beta|mini.?max|nega.?max|search|prun|get.?action|(best|get|choose|find).?move|decision"
)
_ESTIMATE = re.compile(r"(?i)eval|heuristi|score|utility")
_A_SIDE = re.compile(r"(?i)turn\b(?<!return)|colou?r|sign|side|to_move")
_ARGUMENTS = {  # by the whole name of a parameter, in lower case and with no underscore
    r"alpha|alfa|a|lo|low|lower": "-inf",
    r"beta|b|hi|high|upper": "inf",
    r"(max|search)?(depth|ply|plies|level|height|profondeur|prof)(left|limit|remaining)?|d|h|limit": "depth",
    r"(cur|curr|current)(depth|level|ply)|agent(index)?": "0",
    r"colou?r|sign": "1",
    r"(is)?min.*": "False",
    r"(is|est|joueur|tour)?max.*|.*(player|turn|side|joueur|tour)": "True",
    r"(eval|heuristi|score).*": "evaluate",
}


class Invocation(NamedTuple):
    """How to run a program. With no `call`, it is a CS50 module, which is tried on its own game."""

    call: str = ""
    sets: tuple[tuple[str, str], ...] = ()  # names of the file's, each with what to put in its place


def parse_expression(text: str) -> ast.expr:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Refusal(msg("“{text}” is not a Python expression.", text=excerpt(text, 60))) from None


def parse_set(text: str) -> tuple[str, str]:
    name, _, expression = (part.strip() for part in text.partition("="))
    if not (expression and name.removeprefix("position.").isidentifier()):
        raise Refusal(msg("Write NAME=EXPRESSION, such as evaluate=evaluate or position.kids=children."))
    parse_expression(expression)
    return name, expression


def names_used(invocation: Invocation) -> set[str]:
    texts = [invocation.call, *(expression for _, expression in invocation.sets)]
    return {node.id for text in texts for node in ast.walk(parse_expression(text)) if isinstance(node, ast.Name)}


def checked(invocation: Invocation) -> Invocation:
    """Refuse a call that is no expression, or that is not given the tree."""
    if names_used(invocation).isdisjoint(GIVEN_NAMES):
        raise Refusal(msg("The call is never given the tree. Use one of these names in it: tree, position or game."))
    return invocation._replace(call=invocation.call.strip())


def parsed(source: bytes) -> ast.Module:
    """A file's syntax. One that has a mistake there gives nothing, and is told of when it is run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def is_unreadable(source: bytes) -> bool:
    """True if it has a mistake of syntax, or is of a later Python. Only running it can tell which."""
    return bool(source.strip()) and not parsed(source).body


def is_a_cs50_module(source: bytes) -> bool:
    return {*CS50_NAMES, "minimax"} <= {node.name for node in parsed(source).body if isinstance(node, Function)}


def proposals(source: bytes) -> dict[str, Invocation]:
    """A way to call each function of a file, by the function's name, with the likeliest first."""
    module = parsed(source)
    functions = {node.name: node for node in module.body if isinstance(node, Function)}
    found: dict[str, Invocation] = {}
    if is_a_cs50_module(source):
        return {"minimax": Invocation()}
    listed = list(_functions_in(module))
    every = [function for _, function in listed]
    listed.sort(key=lambda pair: _likelihood(pair[0], pair[1], every), reverse=True)
    for owner, function in listed:
        name = f"{owner.name}.{function.name}" if owner else function.name
        if function.name == "getAction" and owner:  # A Pacman agent, whose depth counts whole rounds.
            found[name] = Invocation(f"{owner.name}(depth=(depth + 1) // 2).getAction(position)")
            continue
        reached = _reached_from(function, every)
        arguments = _arguments(function, reached, is_a_method=owner is not None)
        if _indexes_its_own_tree(function, reached):
            continue
        made = f"{owner.name}({_constructor_arguments(owner, reached)})." if owner else ""
        sets = (*_estimates_replaced(reached, functions), *_depths_replaced(module, reached))
        found[name] = Invocation(f"{made}{function.name}({arguments})", sets)
    return found


def why_no_call(source: bytes) -> Message:
    """Why no call is proposed for a file."""
    if any(_indexes_its_own_tree(function, [function]) for _, function in _functions_in(parsed(source))):
        return msg(
            "This program looks its nodes up in a list or a dictionary, so it cannot be given other trees. "
            "Have it print the leaves that it reads, and check that printout."
        )
    return msg("Say how to call your function, such as search(position, depth, -inf, inf, True).")


def _indexes_its_own_tree(function: Function, reached: list[Function]) -> bool:
    """True for a search whose node is only a key, as in `values[index]` or `graph[node]`."""
    nodes = [node for each in reached for node in ast.walk(each)]
    names = [each.arg for each in function.args.args if _argument(each.arg, nodes) == "position"]
    keys = {node.slice.id for node in nodes if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Name)}
    objects = {getattr(node.value, "id", "") for node in nodes if isinstance(node, ast.Attribute)}
    return _is_recursive(function) and bool(names) and set(names) <= keys - objects


def _estimates_replaced(reached: list[Function], functions: dict[str, Function]) -> Iterator[tuple[str, str]]:
    """The file's own estimates give way to the tree's values. In negamax, one may be for the side to move."""
    estimates = [each for each in reached[1:] if _ESTIMATE.match(each.name) and functions.get(each.name) is each]
    estimates = [each for each in estimates if not _is_recursive(each)]
    search = "\n".join(ast.unparse(each) for each in reached if each not in estimates)
    leaves_the_sign = any(f"-{each.name}(" in search for each in reached) and not _A_SIDE.search(search)
    for each in estimates:
        is_for_the_mover = leaves_the_sign and _A_SIDE.search(ast.unparse(each))
        yield each.name, "lambda p, *_: evaluate(p) if p.turn else -evaluate(p)" if is_for_the_mover else "evaluate"


def _depths_replaced(module: ast.Module, reached: list[Function]) -> Iterator[tuple[str, str]]:
    used = {node.id for each in reached for node in ast.walk(each) if isinstance(node, ast.Name)}
    for node in module.body:
        if isinstance(node, ast.Assign) and isinstance(getattr(node.value, "value", None), int):
            names = (getattr(target, "id", "") for target in node.targets)
            yield from ((name, "depth") for name in names if name in used and re.search("(?i)depth|prof|ply", name))


def _functions_in(module: ast.Module) -> Iterator[tuple[ast.ClassDef | None, Function]]:
    for node in module.body:
        if isinstance(node, Function) and node.args.args:
            yield None, node
        elif isinstance(node, ast.ClassDef):
            methods = (each for each in node.body if isinstance(each, Function) and not each.name.startswith("__"))
            yield from ((node, method) for method in methods)


def _called_by(function: Function) -> set[str]:
    calls = (node.func for node in ast.walk(function) if isinstance(node, ast.Call))
    return {call.id if isinstance(call, ast.Name) else getattr(call, "attr", "") for call in calls}


def _is_recursive(function: Function) -> bool:
    return function.name in _called_by(function)


def _reached_from(function: Function, functions: list[Function]) -> list[Function]:
    reached = [function]
    for each in reached:
        reached += [other for other in functions if other.name in _called_by(each) and other not in reached]
    return reached


def _likelihood(owner: ast.ClassDef | None, function: Function, functions: list[Function]) -> tuple[bool, ...]:
    """The likeliest is named like a search, prunes, and is called by no other search."""
    reached = _reached_from(function, functions)
    is_named = bool(_SEARCH.search(function.name))
    callers = [each for each in functions if each not in reached and function in _reached_from(each, functions)]
    is_mins = bool(re.match(r"(?i)_*(valeur_?)?min(?!i?_?max)", function.name))
    searches = any(each.name in _called_by(other) for each in reached for other in _reached_from(each, reached))
    has_inner_functions = any(isinstance(node, Function) for node in ast.walk(function) if node is not function)
    prunes = "alpha" in ast.dump(ast.Module([*reached], [])).lower()
    says_so = "alpha" in f"{owner and owner.name}{function.name}".lower()
    is_outermost = not any(_SEARCH.search(each.name) for each in callers)
    return searches or has_inner_functions, prunes, is_outermost, not is_mins, says_so, is_named


def _constructor_arguments(owner: ast.ClassDef, reached: list[Function]) -> str:
    made_by = next((each for each in owner.body if isinstance(each, Function) and each.name == "__init__"), None)
    return _arguments(made_by, reached, is_a_method=True) if made_by else ""


def _arguments(function: Function, reached: list[Function], *, is_a_method: bool) -> str:
    is_static = any(getattr(each, "id", "") == "staticmethod" for each in function.decorator_list)
    names = [each.arg for each in function.args.args][is_a_method and not is_static :]
    required = len(names) - len(function.args.defaults)
    nodes = [node for each in reached for node in ast.walk(each)]
    values = [_argument(name, nodes) for name in names]
    if "depth" in values and "0" not in values:
        first = values.index("depth")
        if values.count("depth") > 1 or _counts_up(names[first], nodes):
            values[first] = "0"
    optional = [
        f"{name}=depth" for name, value in zip(names[required:], values[required:], strict=True) if value == "depth"
    ]
    return ", ".join([*values[:required], *optional])


def _counts_up(name: str, nodes: list[ast.AST]) -> bool:
    calls = (node for node in nodes if isinstance(node, ast.Call) and not _is_called(node.func, "range"))
    sums = (each for call in calls for each in call.args if isinstance(each, ast.BinOp))
    return any(isinstance(each.op, ast.Add) and _is_called(each.left, name) for each in sums)


def _argument(name: str, nodes: list[ast.AST]) -> str:
    plain = name.lower().replace("_", "")
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute) and _is_called(node.value, name)}
    if {"actions", "result"} <= attributes and any(_takes_a_state(node, name) for node in nodes):
        return "game"
    for pattern, value in _ARGUMENTS.items():
        if re.fullmatch(pattern, plain) and not attributes:
            return _players_name(name, nodes) if value == "True" else value
    is_a_list = any(
        (isinstance(node, ast.For | ast.comprehension) and _is_walked(node.iter, name))
        or (isinstance(node, ast.Subscript) and _is_called(node.value, name))
        for node in nodes
    )
    return "tree" if is_a_list and not attributes else "position"


def _is_called(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _is_walked(iterable: ast.expr, name: str) -> bool:
    is_wrapped = isinstance(iterable, ast.Call) and getattr(iterable.func, "id", "") in ("enumerate", "reversed")
    return _is_called(iterable.args[0] if isinstance(iterable, ast.Call) and is_wrapped else iterable, name)


def _takes_a_state(node: ast.AST, name: str) -> bool:
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)):
        return False
    return node.func.attr == "actions" and _is_called(node.func.value, name) and bool(node.args)


def _players_name(name: str, nodes: list[ast.AST]) -> str:
    """What a parameter is for MAX: the constant that it is compared with, such as "MAX" or 1, or else True."""
    tests = [node for node in nodes if isinstance(node, ast.Compare) and _is_called(node.left, name)]
    texts = [ast.unparse(test.comparators[0]) for test in tests if isinstance(test.ops[0], ast.Eq)]
    return (
        next((text for text in texts if "max" in text.lower()), next(iter(texts), "True"))
        .replace("MIN", "MAX")
        .replace("min", "max")
    )
