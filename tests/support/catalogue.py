"""The messages in the source, for checking the catalogues against."""

import ast
from functools import cache
from pathlib import Path

import abgui


@cache
def source_messages():
    """Each English template, with its plural or None."""
    found = {}
    for path in sorted(Path(abgui.__file__).parent.rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            function = getattr(call.func, "id", None)
            if function in ("msg", "msg_n"):
                plural = ast.literal_eval(call.args[1]) if function == "msg_n" else None
                template = ast.literal_eval(call.args[0])
                assert found.setdefault(template, plural) == plural, template
    return found
