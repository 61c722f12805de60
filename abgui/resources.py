"""Where the examples, icons and translations are."""

from pathlib import Path


def resource(*parts: str) -> Path:
    """A file or folder of `resources/`, in an installed package or in the checkout."""
    package = Path(__file__).parent
    installed = package / "_resources"
    folder = installed if installed.is_dir() else package.parent / "resources"
    return folder.joinpath(*parts)
