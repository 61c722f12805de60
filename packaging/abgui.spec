# The frozen app, as one folder. Built by: python3 packaging/build.py app
import shutil
import sys
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

ROOT = Path(SPECPATH).parent
sys.path[:0] = [SPECPATH, str(ROOT)]

from contents import UNUSED_MODULES, is_needed, oldest_macos
from notices import notices

from abgui import __version__

found = Analysis(
    [str(ROOT / "abgui" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(ROOT / "resources"), "abgui/_resources")],
    excludes=UNUSED_MODULES,
)
files = [entry for entry in found.binaries + found.datas if is_needed(*entry)]

notices_file = Path(workpath, "NOTICES.txt")
sources = [source for _, source, _ in files + found.pure + found.scripts if source]
notices_file.write_text(notices(sources), encoding="utf-8")

# PyInstaller turns a PNG into the icon formats of Windows and macOS.
icon = None
if sys.platform != "linux":
    icon = str(Path(workpath, "abgui.png"))
    drawing = QImageReader(str(ROOT / "resources" / "icons" / "abgui.svg"))
    drawing.setScaledSize(QSize(1024, 1024))
    if not drawing.read().save(icon):
        raise SystemExit("abgui: the icon could not be drawn.")

# Whether each program has a console. On Windows the commands need one, and the window must not open one.
consoles = {"abgui": True, "abgui-window": False} if sys.platform == "win32" else {"abgui": sys.platform != "darwin"}
modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)
    for name, console in consoles.items()
]
folder = COLLECT(*programs, files, name="abgui", upx=False)
shutil.copy(notices_file, Path(DISTPATH, "abgui"))

if sys.platform == "darwin":
    file_types = {"abtree": "Game tree", "absheet": "Exercise sheet"}
    BUNDLE(
        folder,
        [("NOTICES.txt", str(notices_file), "DATA")],
        name="abgui.app",
        icon=icon,
        version=__version__,
        bundle_identifier="app.abgui.abgui",
        info_plist={
            "LSMinimumSystemVersion": oldest_macos(),
            "CFBundleLocalizations": ["en", "fr"],
            "LSApplicationCategoryType": "public.app-category.education",
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": name,
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [f"app.abgui.{suffix}"],
                }
                for suffix, name in file_types.items()
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": f"app.abgui.{suffix}",
                    "UTTypeDescription": name,
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {
                        "public.filename-extension": [suffix],
                        "public.mime-type": [f"application/x-{suffix}"],
                    },
                }
                for suffix, name in file_types.items()
            ],
        },
    )
