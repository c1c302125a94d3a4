"""Time what has a target. Nothing here is a test.

python tests/benchmarks/run.py
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).parents[2]))

from chaos_sheet.controllers.shelf import Shelf
from chaos_sheet.controllers.simulation import Simulation
from chaos_sheet.domain.campaign import Campaign
from tests.support import rolled, shipped, write_pack


def timed(work, times=1):
    seconds = []
    for number in range(times):
        start = perf_counter()
        work(number)
        seconds.append(perf_counter() - start)
    return median(seconds)


def careers():
    def simulate(god):
        with Simulation(shipped(), Campaign(), god, 10_000, Random(1)) as simulation:
            simulation.result()

    for god in ("khorne", "slaanesh", "nurgle", "tzeentch", "undivided"):
        print(f"10,000 careers of {god}: {timed(lambda _, god=god: simulate(god)):.1f} s")


def editing(home):
    from PySide6.QtWidgets import QApplication

    from chaos_sheet.controllers.desk import Desk
    from chaos_sheet.controllers.preferences import Preferences
    from chaos_sheet.ui.games import GAME_PAGES
    from chaos_sheet.ui.shell.window import MainWindow

    rows = "".join(f'[[rows]]\nid = "r{n}"\nroll = {n}\nname = "Row {n}"\n' for n in range(1, 1001))
    write_pack(home / "packs" / "Big", {"champions/big": f'name = "Big"\ndice = "D1000"\n{rows}'})
    window = MainWindow(Desk(Shelf.read()), Preferences(), GAME_PAGES)
    window.show()
    window.menus.tables.trigger()
    window.tables.screen.open("champions/big")
    entries = window.tables.screen.editor.grid.entries

    def edit(title, text):
        entries.setData(entries.index(5, entries.columns.index(title)), text)
        QApplication.processEvents()

    for title in ("Name", "Weight"):
        seconds = timed(lambda n, title=title: edit(title, str(n + 2)), times=15)
        print(f"Changing a {title.lower()} in a table of 1,000 rows: {1000 * seconds:.0f} ms")
    window.close()


def printing(home):
    from chaos_sheet.controllers.layouts import Layout, Order
    from chaos_sheet.controllers.print_job import PrintJob

    campaign = Campaign()
    for seed in range(40):
        campaign = rolled(seed, campaign=campaign, rewards=8).campaign
    ids = [each.id for each in campaign.under(None)]
    for layout, players in (*((layout, False) for layout in Layout), (Layout.SHEETS, True)):
        order = Order(subjects=ids, layout=layout, players=players)
        seconds = timed(
            lambda _, o=order: PrintJob.of(o, campaign, shipped()).save_pdf(home / "a.pdf"), 3
        )
        pages = len(PrintJob.of(order, campaign, shipped()).finish().pages)
        name = "players" if players else layout
        print(
            f"A page of {name}, from campaign to PDF: {1000 * seconds / pages:.1f} ms ({pages} pages)"
        )


if __name__ == "__main__":
    from PySide6.QtWidgets import QApplication

    with tempfile.TemporaryDirectory() as folder:
        os.environ["CHAOS_SHEET_HOME"] = folder
        app = QApplication([])
        printing(Path(folder))
        editing(Path(folder))
        careers()
