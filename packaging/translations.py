"""Compile each `.po` catalogue to the `.mo` that abgui loads: `.venv/bin/python packaging/translations.py`."""

from pathlib import Path

import polib

CATALOGUES = Path(__file__).resolve().parent.parent / "resources" / "locale"

if __name__ == "__main__":
    for source in CATALOGUES.glob("*.po"):
        polib.pofile(str(source)).save_as_mofile(str(source.with_suffix(".mo")))
