# The PyInstaller recipe for Linux, Windows and macOS. `run.py --bundle` uses it.
import re
import sys
from importlib.metadata import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parent
# PyInstaller turns it into each platform's own kind of icon.
ICON = str(ROOT / "build" / "chaos-sheet.png")
UNUSED = re.compile(
    r"translations|Qt6?(Network|Qml|Quick|OpenGL|Pdf|VirtualKeyboard|EglFS|EglFs|WaylandEgl)"
    r"|egldeviceintegrations|xcbglintegrations|wayland-graphics|plugins.(generic|tls|network)"
    r"|q(eglfs|linuxfb|minimal|vnc|vkkhrdisplay|wayland-egl|gtk3|icns|tga|wbmp|pdf)|opengl32sw"
)


def compiled_modules(package):
    """Returns the modules of a package built with mypyc, whose imports PyInstaller cannot see."""
    # The shared part is named by a hash, and may lie outside the package.
    shared = (path for path in files(package) if "__mypyc" in path.name)
    names = [".".join([*path.parts[:-1], path.name.partition(".")[0]]) for path in shared]
    return [*names, *collect_submodules(package)]


found = Analysis(
    [str(ROOT / "packaging" / "entry.py")],
    pathex=[str(ROOT)],
    datas=[
        *((str(ROOT / name), f"chaos_sheet/bundled/{name}") for name in ("tables", "resources", "docs")),
        *collect_data_files("chardet"),
        *copy_metadata("chaos-sheet", recursive=True),
    ],
    hiddenimports=[*compiled_modules("tomli"), *compiled_modules("chardet")],
    excludes=["PySide6.QtNetwork", "PySide6.QtOpenGL", "tkinter", "PIL", "ssl", "setuptools", "pygments"],
)
binaries, datas = ([e for e in kind if not UNUSED.search(e[0])] for kind in (found.binaries, found.datas))
code = PYZ(found.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# On Windows a program has a console or has none, so the commands get one of their own.
programs = [program("chaos-sheet", console=sys.platform != "darwin")]
programs += [program("Chaos Sheet", console=False)] if sys.platform == "win32" else []
folder = COLLECT(*programs, binaries, datas, name="chaos-sheet")
if sys.platform == "darwin":
    # The Dock takes only declared types. "Alternate" does not claim every .toml file for this app.
    campaigns = {
        "CFBundleTypeName": "Chaos Sheet campaign",
        "CFBundleTypeExtensions": ["toml"],
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Alternate",
    }
    BUNDLE(
        folder,
        name="Chaos Sheet.app",
        icon=ICON,
        bundle_identifier="chaos-sheet",
        info_plist={"CFBundleDocumentTypes": [campaigns]},
    )
