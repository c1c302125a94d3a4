import os
import subprocess
import sys

from pypdf import PdfReader
from PySide6.QtPrintSupport import QPrinterInfo
from PySide6.QtWidgets import QDialog

from chaos_sheet.ui.shell.open_requests import OpenRequests
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.messages import Button

DROP_ON_THE_DOCK = """
import os, sys
from PySide6.QtGui import QFileOpenEvent
from chaos_sheet.ui import app

def open_window(packs, open_window=app.open_window):
    from PySide6.QtWidgets import QApplication
    def report():
        print(window.document.file.path.name, flush=True)
        os._exit(0)
    window = open_window(packs)
    window.document.replaced.connect(report)
    QApplication.postEvent(QApplication.instance(), QFileOpenEvent(sys.argv[1]))
    return window

app.open_window = open_window
app.run_window(None, [])
"""


def test_with_no_printer_print_says_so_and_offers_a_pdf(app, tmp_path, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    app.with_grald().menus.print.trigger()
    app.answers += [Button.Cancel, Button.Save]
    app.paths.append(tmp_path / "grald.pdf")
    app.click(app.dialog.print_button)
    assert app.messages[0].startswith("No printer")
    app.click(app.dialog.print_button)
    assert "Grald" in PdfReader(tmp_path / "grald.pdf").pages[0].extract_text()


def test_a_campaign_dropped_on_the_dock_starts_the_app(saved):
    command = [sys.executable, "-c", DROP_ON_THE_DOCK, os.fspath(saved)]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    assert finished.stdout.strip() == "rivals.toml"


def test_a_dropped_campaign_waits_for_a_dialog_and_asks_about_unsaved_work(app, saved, qtbot):
    requests = OpenRequests(app.with_grald().window, None)
    qtbot.wait(1)
    dialog = QDialog(app.window)
    dialog.open()
    requests.request(saved)
    qtbot.wait(1)
    assert app.messages == []
    app.answers.append(Button.Cancel)
    dialog.reject()
    qtbot.waitUntil(lambda: bool(app.messages))
    assert (app.document.file, app.document.unsaved) == (None, True)
    app.answers.append(Button.Discard)
    requests.request(saved)
    qtbot.waitUntil(lambda: app.document.file is not None)
    assert app.document.file.path == saved


def test_a_restored_backup_keeps_its_campaigns_name(app, saved, monkeypatch):
    app.start(saved).window.autosave.flush()
    app.window.files.restore(app.window.autosave.backup_store.listed(saved)[0])
    assert app.window.windowTitle().startswith("rivals (restored)")
    offered = []
    monkeypatch.setattr(choosers, "choose_file", lambda *arguments: offered.append(arguments[2]))
    app.window.files.save()
    assert [path.name for path in offered] == ["rivals.toml"]
    app.document.new()
    assert app.window.windowTitle().startswith("New campaign")
