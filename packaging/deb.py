"""Lays the frozen app out as a Debian package."""

import os
import shutil
import subprocess
from pathlib import Path
from string import Template

from launch import ROOT

_LINUX = ROOT / "packaging" / "linux"
_ICON = ROOT / "resources" / "icons" / "abgui.svg"
# dpkg's triggers refresh the menus, icons and MIME types, so there are no install scripts.
_SHARED = {
    "applications/abgui.desktop": _LINUX / "abgui.desktop",
    "metainfo/app.abgui.abgui.metainfo.xml": _LINUX / "metainfo.xml",
    "mime/packages/abgui.xml": _LINUX / "mime.xml",
    "icons/hicolor/scalable/apps/abgui.svg": _ICON,
    "icons/hicolor/scalable/mimetypes/application-x-abtree.svg": _ICON,
    "icons/hicolor/scalable/mimetypes/application-x-absheet.svg": _ICON,
}


def _output(*command: str | Path, folder: Path = ROOT) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"abgui: {command[0]} failed.\n{done.stderr}")
    return done.stdout.strip()


def maintainer() -> str:
    """Whoever builds the package."""
    name = os.environ.get("DEBFULLNAME") or _output("git", "config", "--default", "", "user.name")
    email = os.environ.get("DEBEMAIL") or _output("git", "config", "--default", "", "user.email")
    if not (name and email):
        raise SystemExit("abgui: a .deb names its maintainer. Set DEBFULLNAME and DEBEMAIL, or git's user.")
    return f"{name} <{email}>"


def _files(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.rglob("*")) if path.is_file() and not path.is_symlink()]


def _dependencies(app: Path, work: Path) -> str:
    """The system's packages, and their oldest versions, that the app's binaries are linked to."""
    binaries = [path for path in _files(app) if ".so" in path.suffixes or path == app / "abgui"]
    private = sorted({f"-l{path.parent}" for path in binaries})
    (work / "debian" / "control").write_text("Source: abgui\n\nPackage: abgui\nArchitecture: any\n")
    found = _output("dpkg-shlibdeps", "-O", "--ignore-missing-info", *private, *binaries, folder=work)
    return found.removeprefix("shlibs:Depends=")


def lay_out(app: Path, work: Path, version: str, maintainer: str) -> Path:
    """Fill a folder in `work` for dpkg-deb, and return it."""
    root = work / "debian" / "abgui"
    installed = shutil.copytree(app, root / "usr" / "lib" / "abgui", symlinks=True)
    for place, source in (_SHARED | {"doc/abgui/copyright": app / "NOTICES.txt"}).items():
        target = root / "usr" / "share" / place
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    (root / "usr" / "bin").mkdir()
    (root / "usr" / "bin" / "abgui").symlink_to("../lib/abgui/abgui")
    (root / "DEBIAN").mkdir()
    control = Template((_LINUX / "control").read_text(encoding="utf-8")).substitute(
        version=version,
        architecture=_output("dpkg", "--print-architecture"),
        maintainer=maintainer,
        size=sum(path.stat().st_size for path in _files(root)) // 1024,
        libraries=_dependencies(installed, work),
    )
    (root / "DEBIAN" / "control").write_text(control, encoding="utf-8")
    return root
