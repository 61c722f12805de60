#!/usr/bin/env python3
"""Build packages into dist/, installing the tools first.

  python3 packaging/build.py PACKAGE...

wheel   the wheel and the sdist
app     the frozen app, for the system that builds it
deb     the frozen app for Debian and Ubuntu
setup   the frozen app's installer for Windows (needs Inno Setup 6)
dmg     the frozen app's disk image for macOS
"""

import argparse
import os
import platform
import runpy
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

import deb
import launch
from launch import PYTHON, ROOT

BUILD, DIST, HERE = ROOT / "build", ROOT / "dist", ROOT / "packaging"
VERSION: str = runpy.run_path(str(ROOT / "abgui" / "__init__.py"))["__version__"]
# The Debian packages that a build on Linux needs, and a file that shows that each is there.
_TOOLS = {
    "binutils": "bin/objdump",
    "dpkg-dev": "bin/dpkg-shlibdeps",
    "libcups2": "lib/*/libcups.so.2",
    "libwayland-cursor0": "lib/*/libwayland-cursor.so.0",
    "libicu-dev": "share/doc/libicu*/copyright",
}


def run(*command: str | Path) -> None:
    if subprocess.run(command, cwd=ROOT).returncode:
        raise SystemExit("abgui: this failed: " + " ".join(map(str, command)))


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def missing_tools() -> list[str]:
    tools = dict(_TOOLS)
    if Path(sys.base_prefix) == Path("/usr"):  # Debian's own Python has its shared library in another package.
        library = f"libpython{sys.version_info.major}.{sys.version_info.minor}"
        tools[library] = f"lib/*/{library}.so.1.0"
    return [package for package, sign in tools.items() if not any(Path("/usr").glob(sign))]


def build_wheel() -> None:
    run(PYTHON, "-m", "build", "--outdir", DIST)


@cache
def build_app() -> None:
    launch.install_system_packages(missing_tools())
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    run(PYTHON, "-m", "PyInstaller", *options, "--workpath", BUILD, "--distpath", DIST, HERE / "abgui.spec")


def build_deb() -> None:
    maintainer = deb.maintainer()
    build_app()
    root = deb.lay_out(DIST / "abgui", emptied(BUILD / "deb"), VERSION, maintainer)
    run("dpkg-deb", "-Zzstd", "-z9", "--root-owner-group", "--build", root, DIST)


def build_setup() -> None:
    build_app()
    compiler = shutil.which("iscc") or Path(os.environ["PROGRAMFILES(X86)"], "Inno Setup 6", "ISCC.exe")
    run(compiler, "/Q", f"/DVersion={VERSION}", HERE / "windows" / "abgui.iss")


def build_dmg() -> None:
    build_app()
    folder = emptied(BUILD / "dmg")
    run("ditto", DIST / "abgui.app", folder / "abgui.app")
    shutil.copy(DIST / "abgui" / "NOTICES.txt", folder)
    (folder / "Applications").symlink_to("/Applications")
    image = DIST / f"abgui-{VERSION}-{platform.machine()}.dmg"
    run("hdiutil", "create", "-ov", "-format", "UDZO", "-volname", "abgui", "-srcfolder", folder, image)


PACKAGES: dict[str, Callable[[], None]] = {
    "wheel": build_wheel,
    "app": build_app,
    "deb": build_deb,
    "setup": build_setup,
    "dmg": build_dmg,
}
_ONLY_ON = {"deb": "Linux", "setup": "Windows", "dmg": "Darwin"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("packages", nargs="+", choices=PACKAGES, metavar="PACKAGE")
    wanted = parser.parse_args().packages
    for name in wanted:
        if _ONLY_ON.get(name, platform.system()) != platform.system():
            parser.error(f"{name} can only be built on the system that it is for")
    os.umask(0o022)  # Every user must be able to read what gets installed.
    launch.install_system_packages(launch.missing_system_packages())
    launch.prepare_environment("package")
    for name in wanted:
        PACKAGES[name]()
    launch.tell(f"the packages are in {DIST}")


if __name__ == "__main__":
    main()
