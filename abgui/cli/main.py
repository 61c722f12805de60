"""Where the program starts."""

import gc
import io
import os
import sys
from pathlib import Path


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The launcher that opens no console on Windows has no streams.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115 - open until the process ends
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # α and β must get through whatever the locale.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = sys.argv[1:]
    if _is_plain_start(arguments):
        gc.disable()  # until the window's modules are loaded
        from abgui.gui.app.start import start

        sys.exit(start(arguments[0] if arguments else None, None))

    from abgui.cli.commands import run

    run()


def _is_plain_start(arguments: list[str]) -> bool:
    """Whether the start is as from an icon or a double click, where the window need not wait for the commands."""
    if len(arguments) != 1:
        return not arguments
    return os.path.isabs(arguments[0]) and os.path.isfile(arguments[0])  # noqa: PTH113, PTH117 - these never raise
