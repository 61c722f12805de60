import configparser
import os
import re
import subprocess
import sys
import tarfile
import zipfile

import pytest

pytestmark = pytest.mark.built
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the package is for Linux")


def test_the_wheel_has_every_resource_and_a_launcher_without_a_console(built, pytestconfig):
    resources = pytestconfig.rootpath / "resources"
    with zipfile.ZipFile(built("abgui-{version}-*.whl")) as wheel:
        names = wheel.namelist()
        entries = configparser.ConfigParser()
        entries.read_string(wheel.read(next(name for name in names if name.endswith("entry_points.txt"))).decode())
    assert {f"abgui/_resources/{file.relative_to(resources).as_posix()}" for file in resources.rglob("*.*")} <= {*names}
    assert list(entries["gui_scripts"]) == ["abgui-window"]


def test_the_sdist_holds_nothing_built(built):
    with tarfile.open(built("abgui-{version}.tar.gz")) as sdist:
        assert not {name.split("/")[1] for name in sdist.getnames()} & {".venv", "build", "dist"}


def test_the_app_has_only_the_qt_that_it_uses(built):
    names = " ".join(path.name for path in built("abgui").rglob("*"))
    assert all(part in names for part in ("QtWidgets", "QtSvg", "QtPrintSupport", "qtbase_fr.qm", "qoffscreen"))
    assert not re.findall("Qml|Quick|Network|qtbase_de|readline", names)


def test_the_app_has_its_libraries_notices(built):
    text = built("abgui/NOTICES.txt").read_text(encoding="utf-8")
    titles = {title.split()[0].lower() for title in re.findall("={79}\n(.+)\n={79}", text)}
    assert titles >= {"qt", "lgpl-3", "gpl-3", "python", "click", "jinja2", "markupsafe", "pillow"}
    assert titles >= {"filelock", "openpyxl", "charset-normalizer"}
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text


@on_linux
def test_stripping_the_app_left_no_library_without_what_it_links_to(built):
    inside = built("abgui/_internal")
    libraries = list(inside.rglob("*.so*"))
    assert {"libqxcb.so", "libqwayland.so", "libxdg-shell.so"} <= {library.name for library in libraries}
    environment = os.environ | {"LD_LIBRARY_PATH": str(inside)}
    assert "not found" not in subprocess.check_output(["ldd", *libraries], env=environment, text=True)


@on_linux
def test_the_deb_declares_its_needs_and_passes_the_desktops_checks(built, tmp_path):
    deb = built("abgui_{version}_*.deb")
    needs = subprocess.check_output(["dpkg-deb", "--field", deb, "Depends"], text=True)
    assert all(name in needs for name in ("libc6 (>=", "libxcb-cursor0", "libegl1", "libwayland-client0", "fonts-"))
    subprocess.run(["dpkg-deb", "--extract", deb, tmp_path], check=True)
    share = tmp_path / "usr" / "share"
    subprocess.run([tmp_path / "usr" / "bin" / "abgui", "--version"], check=True)
    subprocess.run(["desktop-file-validate", share / "applications" / "abgui.desktop"], check=True)
    subprocess.run(["appstreamcli", "validate", "--no-net", *share.glob("metainfo/*")], check=True)
    subprocess.run(["update-mime-database", share / "mime"], check=True)
    for suffix in ("abtree", "absheet"):
        assert f"application/x-{suffix}:*.{suffix}" in (share / "mime" / "globs2").read_text()
