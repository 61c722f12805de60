#!/usr/bin/env python3
"""Start abgui from a checkout, installing what it needs first.

    python3 packaging/launch.py [ARGUMENTS FOR ABGUI]
    python3 packaging/launch.py --test [ARGUMENTS FOR PYTEST]

It says what it is doing on standard error, so that a command's output stays clean.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
# With these, glibc overwrites memory as it is freed, so that using it afterwards is a certain crash, not a rare one.
POISONED_MEMORY = {"MALLOC_PERTURB_": "165", "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}


def tell(text: str) -> None:
    print("abgui:", text, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0


def missing_system_packages() -> list[str]:
    sys.path.insert(0, str(ROOT))
    from abgui.gui.app.system import missing_packages

    packages = missing_packages()
    if not PYTHON.exists() and importlib.util.find_spec("ensurepip") is None:
        packages.append(f"python{sys.version_info.major}.{sys.version_info.minor}-venv")
    return packages


def install_system_packages(packages: list[str]) -> None:
    """On Debian and Ubuntu. If this is declined or fails, abgui itself says what is missing."""
    if not packages or not shutil.which("apt-get"):
        return
    apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    tell("these system packages are missing: " + " ".join(packages))
    if os.geteuid() != 0:
        if not (sys.stdin.isatty() and shutil.which("sudo")):
            tell("install them with: sudo apt-get install " + " ".join(packages))
            return
        print("Install them now, with sudo? [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes", "o", "oui"):
            return
        apt.insert(0, "sudo")
    succeeds(*apt, "update")
    if not succeeds(*apt, "install", "-y", "--no-install-recommends", *packages):
        tell("they could not be installed.")


def prepare_environment(extra: str | None) -> None:
    """Install again only when the requirements, or the place of the checkout, have changed."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    stamp = ENVIRONMENT / (f"installed-{extra}" if extra else "installed")
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if not PYTHON.exists() and not succeeds(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        shutil.rmtree(ENVIRONMENT, ignore_errors=True)
        raise SystemExit(f"abgui: a virtual environment could not be made in {ENVIRONMENT}.")
    tell(f"installing into {ENVIRONMENT}. This takes a minute, the first time only.")
    project = f"{ROOT}[{extra}]" if extra else ROOT
    install: list[str | Path] = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # The tests play aima3's games, which need none of the Jupyter that it asks for.
    if not succeeds(*install, "--editable", project) or (extra and not succeeds(*install, "--no-deps", "aima3")):
        raise SystemExit("abgui: the installation failed. Check the network connection, then try again.")
    for done in (stamp, ENVIRONMENT / "installed"):
        done.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        raise SystemExit(f"abgui: Python 3.11 or later is needed, and this is {sys.version.split()[0]}.")
    for_tests = arguments[:1] == ["--test"]
    install_system_packages(missing_system_packages())
    prepare_environment("test" if for_tests else None)
    if for_tests:
        os.chdir(ROOT)
        os.environ.update(POISONED_MEMORY)
    command = [str(PYTHON), "-m", *(["pytest", *arguments[1:]] if for_tests else ["abgui", *arguments])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
