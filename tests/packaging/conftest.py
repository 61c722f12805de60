"""The packages in dist/, installed away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from abgui import __version__

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def built():
    def find(pattern):
        found = list((ROOT / "dist").glob(pattern.format(version=__version__)))
        assert found, f"dist/{pattern} is missing: run packaging/build.py first"
        return found[0]

    return find


def _pip_install(requirement, folder):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", shutil.which("python", path=scripts)]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", requirement], check=True)
    return scripts


@pytest.fixture(scope="session", params=["wheel", "git", "frozen"])
def programs(request, built, tmp_path_factory):
    """The folder of the installed programs."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "wheel":
        yield _pip_install(built("abgui-{version}-*.whl"), folder)
    elif request.param == "git":
        if not (ROOT / ".git").exists():
            pytest.skip("this is not a git checkout")
        yield _pip_install(f"git+{ROOT.as_uri()}", folder)
    elif sys.platform == "darwin":
        yield shutil.copytree(built("abgui.app"), folder / "abgui.app", symlinks=True) / "Contents" / "MacOS"
    else:
        yield shutil.copytree(built("abgui"), folder / "é with spaces", symlinks=True, copy_function=shutil.copy)
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
def environment(tmp_path, monkeypatch):
    """A new user's, in a folder that holds the lesson."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "resources" / "examples" / "lesson.abtree", tmp_path)
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "QT_", "PYTHON"))}
    return kept | {"HOME": str(tmp_path)}
