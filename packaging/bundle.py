"""The script that builds the stand-alone app in dist/, and smoke-tests it.

`run.py --bundle` calls this.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from chaos_sheet.printing.fonts_and_colours import colours
from chaos_sheet.printing.sigil import draw_sigil
from chaos_sheet.ui.theme import APP_SIGIL

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
ICON = ROOT / "build" / "chaos-sheet.png"
APP_FOLDER = ROOT / "dist" / "chaos-sheet"


def draw_icon() -> None:
    """Draws the app's icon, and saves it where the PyInstaller recipe looks for it."""
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    palette = colours()["light"]
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(palette["page"]))
        painter.drawRoundedRect(QRectF(16, 16, 480, 480), 96, 96)
        draw_sigil(painter, APP_SIGIL, QRectF(44, 44, 424, 424), QColor(palette["accent"]))
    ICON.parent.mkdir(exist_ok=True)
    image.save(str(ICON))


def built_program() -> Path:
    """Returns the program that runs commands, in the bundle that this system's users are given."""
    programs = {
        "win32": APP_FOLDER / "chaos-sheet.exe",
        "darwin": APP_FOLDER.with_name("Chaos Sheet.app") / "Contents" / "MacOS" / "chaos-sheet",
    }
    return programs.get(sys.platform, APP_FOLDER / "chaos-sheet")


def main() -> int:
    draw_icon()
    spec = str(HERE / "chaos-sheet.spec")
    build = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", spec]
    exit_code = subprocess.call(build, cwd=ROOT)
    if exit_code:
        return exit_code
    extra_files = [ROOT / "LICENSE"]
    if sys.platform == "linux":
        extra_files += [ICON, HERE / "chaos-sheet.desktop", HERE / "add-to-menu.sh"]
    for path in extra_files:
        shutil.copy(path, APP_FOLDER)
    files = (path for path in APP_FOLDER.rglob("*") if path.is_file() and not path.is_symlink())
    megabytes = sum(path.stat().st_size for path in files) / 1e6
    print(f"{APP_FOLDER}: {megabytes:.0f} MB", flush=True)
    return subprocess.call([sys.executable, str(HERE / "smoke.py"), str(built_program())])


if __name__ == "__main__":
    sys.exit(main())
