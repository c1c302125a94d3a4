"""Time what has a target. Nothing here is a test.

python tests/benchmarks/run.py
"""

import os
import sys
import tempfile
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).parents[2]))

from chaos_sheet.controllers.play.simulation import Simulation
from chaos_sheet.domain.campaign import Campaign
from tests.helpers import rolled, shipped, write_pack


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


def survival():
    from chaos_sheet.domain.games.citadel.entries import ReadyHero
    from chaos_sheet.domain.games.citadel.table_ids import HEROES
    from chaos_sheet.domain.games.citadel.visit import Hero, Phase
    from tests.domain.citadel.helpers import Quest

    for ready in shipped().entries(HEROES, ReadyHero):
        hero = Hero.ready_made(ready, shipped())
        ends = [Quest(hero, seed).autoplay(5).visit.phase for seed in range(2000)]
        print(f"{ready.name} lives through five turns: {1 - ends.count(Phase.FALLEN) / 2000:.0%}")


def editing(home):
    from PySide6.QtWidgets import QApplication

    from chaos_sheet.ui.app import open_window

    rows = "".join(
        f'[[rows]]\nid = "r{n}"\nroll = "{2 * n - 1}-{2 * n}"\nname = "Row {n}"\n'
        for n in range(1, 1001)
    )
    write_pack(home / "packs" / "Big", {"champions/big": f'name = "Big"\ndice = "D2000"\n{rows}'})
    window = open_window()
    window.start()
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


def printing(layout, players, home):
    """In a process of its own, so that nothing is cached from another layout."""
    from PySide6.QtGui import QGuiApplication

    from chaos_sheet.controllers.print.page_builder import PrintOptions
    from chaos_sheet.controllers.print.print_job import PrintJob

    QGuiApplication([])
    campaign = Campaign()
    for seed in range(41):
        campaign = rolled(seed, campaign=campaign, rewards=8).campaign
    first, *ids = (each.id for each in campaign.under(None))
    # Loading the fonts is no page's cost.
    PrintJob.of(PrintOptions(subjects=[first]), campaign, shipped()).save_pdf(home / "first.pdf")
    job = PrintJob.of(
        PrintOptions(subjects=ids, layout=layout, players=players), campaign, shipped()
    )
    each = 1000 * timed(lambda _: job.save_pdf(home / "all.pdf")) / len(job.pages)
    print(f"A page of {'players' if players else layout}: {each:.1f} ms ({len(job.pages)} pages)")


def every_layout(home):
    from chaos_sheet.controllers.print.page_builder import Layout

    for layout, players in (*((layout, False) for layout in Layout), (Layout.SHEETS, True)):
        process = get_context("spawn").Process(target=printing, args=(layout, players, home))
        process.start()
        process.join()


if __name__ == "__main__":
    from PySide6.QtWidgets import QApplication

    with tempfile.TemporaryDirectory() as folder:
        os.environ["CHAOS_SHEET_HOME"] = folder
        app = QApplication([])
        every_layout(Path(folder))
        editing(Path(folder))
        careers()
        survival()
