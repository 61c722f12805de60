"""The scripts and styles of `resources/web`, put into a page so that it is one file."""

import re

from abgui.resources import resource
from abgui.support.message import msg

_IMPORT = re.compile(r'^import [^;]* from "\./([a-z_]+\.js)";\n', re.MULTILINE)

CONTROLS = {
    "start": msg("To the Start"),
    "back": msg("Step Back"),
    "forward": msg("Step Forward"),
    "result": msg("To the Result"),
    "zoom_in": msg("Zoom In"),
    "zoom_out": msg("Zoom Out"),
    "tree": msg("Tree"),
}


def styles(*names: str) -> str:
    return "".join(map(_read, names))


def script(name: str) -> str:
    """A module with all that it imports. They then share one scope, so no two may declare the same name."""
    modules: dict[str, str] = {}

    def add(module: str) -> None:
        source = _read(module)
        for imported in _IMPORT.findall(source):
            add(imported)
        modules.setdefault(module, re.sub(r"^export ", "", _IMPORT.sub("", source), flags=re.MULTILINE))

    add(name)
    return "\n".join(modules.values())


def _read(name: str) -> str:
    return resource("web", name).read_text(encoding="utf-8")
