"""Build the stand-alone app in dist/, and smoke-test it. `run.py --bundle` calls this."""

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
FOLDER = ROOT / "dist" / "chaos-sheet"


def draw_icon() -> None:
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    shades = colours()["light"]
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(shades["page"]))
        painter.drawRoundedRect(QRectF(16, 16, 480, 480), 96, 96)
        draw_sigil(painter, APP_SIGIL, QRectF(44, 44, 424, 424), QColor(shades["accent"]))
    ICON.parent.mkdir(exist_ok=True)
    image.save(str(ICON))


def main() -> int:
    draw_icon()
    spec = str(HERE / "chaos-sheet.spec")
    build = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", spec]
    if failed := subprocess.call(build, cwd=ROOT):
        return failed
    desktop = ICON, HERE / "chaos-sheet.desktop", HERE / "add-to-menu.sh"
    for extra in (ROOT / "LICENSE", *desktop * (sys.platform == "linux")):
        shutil.copy(extra, FOLDER)
    files = (each for each in FOLDER.rglob("*") if each.is_file() and not each.is_symlink())
    print(f"{FOLDER}: {sum(each.stat().st_size for each in files) / 1e6:.0f} MB", flush=True)
    return subprocess.call([sys.executable, str(HERE / "smoke.py"), str(FOLDER / "chaos-sheet")])


if __name__ == "__main__":
    sys.exit(main())
