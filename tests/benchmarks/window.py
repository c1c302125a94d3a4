"""Time the window beside its baselines. Each measure runs in a fresh process.

python tests/benchmarks/window.py [--keep FOLDER] [--against COMMIT]

--keep FOLDER keeps the campaigns between runs. --against COMMIT also times how long that commit
takes to open the same champions.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter, time

PROJECT = Path(__file__).parents[2]
USUAL = 200
LARGE = 2000
MOMENTS = ("painted", "ready", "rolled")
EDITS = {
    "select": "Select",
    "below": "The sheet below the screen, a moment later",
    "reward": "Reward",
    "undo": "Undo",
    "keystroke": "A keystroke in notes",
    "plans": "A keystroke in plans",
}
BARE = """
import os, resource, time
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event):
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print('{"painted": %r, "peak": %d}' % (time.time(), peak), flush=True)
        os._exit(0)
app = QApplication([])
window = Window()
window.resize(1280, 800)
window.show()
app.exec()
"""
# Starts the app as `chaos-sheet` does, and calls `when_ready` once it is painted and idle.
START = """
import json, os, time
from chaos_sheet.__main__ import main
from chaos_sheet.ui import app
open_window = app.open_window
def open_and_watch(packs):
    global QApplication, QTimer
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication
    window = open_window(packs)
    window.first_painted.connect(lambda: QTimer.singleShot(0, lambda: when_ready(window)))
    return window
def report(**found):
    print(json.dumps(found), flush=True)
    os._exit(0)
app.open_window = open_and_watch
%s
main([])
"""
# A click would wait as long as the longest gap between two turns of the event loop.
WAIT = """
def when_ready(window):
    turns = [time.time()]
    def turn():
        turns.append(time.time())
        if window.plugins.is_preloading:
            QTimer.singleShot(0, turn)
        else:
            report(ready=turns[0], held=max(b - a for a, b in zip(turns, turns[1:])))
    QTimer.singleShot(0, turn)
"""
# Two clicks, made the moment that each can be.
ROLL = """
def when_ready(window):
    from PySide6.QtWidgets import QPushButton
    window.welcome.buttons[1].click()
    QApplication.processEvents()
    buttons = QApplication.activeModalWidget().findChildren(QPushButton)
    next(button for button in buttons if button.isDefault()).click()
    while not window.plugins["champions"].page.isVisible():
        QApplication.processEvents()
    QApplication.processEvents()
    report(rolled=time.time())
"""


def timed(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def make(path):
    from chaos_sheet.domain.campaign import Campaign
    from tests.helpers import rolled, save_campaign

    campaign = Campaign()
    for seed in range(int(path.stem)):
        campaign = rolled(seed, campaign=campaign, rewards=8).campaign
    save_campaign(campaign, path)


def parse(path):
    import tomli

    text = path.read_text("utf-8")
    return {"parse": timed(lambda: tomli.loads(text))}


def use(path):
    import resource
    from random import Random

    from chaos_sheet.controllers.garbage_collection import collect_garbage_less_often
    from chaos_sheet.controllers.qt_start import load_qt

    collect_garbage_less_often()
    load_qt()
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from chaos_sheet.domain.games.champions.commands.career import Reward
    from chaos_sheet.ui.app import open_window
    from chaos_sheet.ui.shell.view_titles import FRONT_PAGE

    app = QApplication([])
    window = open_window()
    window.start()
    window.plugins.preload()
    while window.plugins.is_preloading:
        app.processEvents()
    document = window.document
    document.random = Random(1)
    workspace = window.workspace
    search = window.menus.search
    page = window.plugins["champions"].page

    def painted(work, *arguments):
        return timed(lambda: (work(*arguments), app.processEvents()))

    def pause():
        """Returns how long the lower parts of the sheet take, which are filled in a pause."""
        return painted(page.lower_parts.fill_the_rest)

    def is_searching():
        return workspace.views["Search"].timer.isActive()

    def search_out(words):
        search.setText(words)
        while is_searching():
            app.processEvents()

    found = {"open": painted(window.files.open, path)}
    # The backup of a file just opened is made once, and is no part of what follows.
    window.autosave.flush()
    ids = [champion.id for champion in document.campaign.under(None)][1:200:10]
    pane = workspace.tree_pane
    # A campaign opens at its front page. What is timed is going from one sheet to another.
    painted(workspace.go_to, document.campaign.under(None)[0].id)
    pause()
    selections = []
    pauses = []
    for id in ids:
        # As for a click, he is scrolled into view first.
        painted(pane.tree.scrollTo, pane.model.index_of(id))
        selections.append(painted(workspace.go_to, id))
        pauses.append(pause())
    rewards = []
    undos = []
    for id in ids:
        painted(workspace.go_to, id)
        pause()
        rewards.append(painted(document.run, "Reward", Reward(id)))
        pause()
        undos.append(painted(document.undo_stack.undo))
        pause()
    found |= {"select": median(selections), "reward": median(rewards), "undo": median(undos)}
    found["below"] = median(pauses)

    painted(page.ensureWidgetVisible, page.notes)
    painted(page.notes.setFocus)
    letters = "He swore to burn the mill at Grunwald"
    found["keystroke"] = median(painted(QTest.keyClick, page.notes, letter) for letter in letters)
    painted(workspace.open_view, FRONT_PAGE)
    plans = workspace.front_page.plans
    painted(plans.setFocus)
    found["plans"] = median(painted(QTest.keyClick, plans, letter) for letter in letters)

    beginnings = ["chaos steed"[:length] for length in range(1, 12)]
    found["search"] = max(painted(search.setText, words) for words in beginnings)
    while is_searching():
        found["search"] = max(found["search"], painted(tuple))
    found["searched"] = timed(partial(search_out, "warrior axe"))
    document.rename("Changed")
    found["recovery"] = timed(window.autosave.flush)
    found["peak"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return found


def fresh(*arguments, times=3):
    """The medians of what a new process prints, with its moments counted from its start."""
    runs = []
    for _ in range(times):
        with tempfile.TemporaryDirectory() as home:
            environment = os.environ | {"CHAOS_SHEET_HOME": home}
            started = time()
            said = subprocess.check_output([sys.executable, *arguments], env=environment)
        found = json.loads(said)
        runs.append(found | {key: found[key] - started for key in MOMENTS if key in found})
    return {key: median(run[key] for run in runs) for key in runs[0]}


def made(folder, count, script=__file__):
    path = folder / f"{count}.toml"
    if not path.exists():
        # Elsewhere, or every later process would start from this one's peak memory.
        subprocess.check_call([sys.executable, script, "make", path], stdout=subprocess.DEVNULL)
    return path


def opened_by(commit, folder):
    """The seconds in which another commit opens the usual campaign, in its own format."""
    checkout = folder / commit
    checkout.mkdir(exist_ok=True)
    archive = subprocess.check_output(["git", "archive", commit], cwd=PROJECT)
    subprocess.run(["tar", "-x"], input=archive, cwd=checkout, check=True)
    script = checkout / Path(__file__).relative_to(PROJECT)
    return fresh(script, "use", made(checkout, USUAL, script))["open"]


def show(work, value, baseline=None, unit="ms"):
    scale = 1000 if unit == "ms" else 1 / 1024
    beside = f", {value / baseline[1]:.2f} times {baseline[0]}" if baseline else ""
    print(f"{work}: {value * scale:.0f} {unit}{beside}", flush=True)


def report(folder, commit):
    bare = fresh("-c", BARE, times=9)
    start = fresh("-c", START % WAIT, times=9)
    rolled = fresh("-c", START % ROLL, times=9)["rolled"]
    show("A bare window", bare["painted"])
    show("Start to a welcome screen that takes clicks", start["ready"], ("bare", bare["painted"]))
    show("The longest that later loading holds up a click", start["held"])
    show("Start to a rolled champion", rolled, ("bare", bare["painted"]))

    usual = made(folder, USUAL)
    parsed = fresh(__file__, "parse", usual)["parse"]
    few = fresh(__file__, "use", usual)
    show(f"tomli.loads of the usual campaign ({usual.stat().st_size / 1e6:.1f} MB)", parsed)
    show("Open it", few["open"], ("tomli.loads", parsed))
    if commit:
        show("Open it", few["open"], (commit, opened_by(commit, folder)))
    show("Peak memory, usual", few["peak"], ("bare", bare["peak"]), "MB")
    for key, work in EDITS.items():
        show(work, few[key])

    many = fresh(__file__, "use", made(folder, LARGE))
    for key, work in {"open": "Open", **EDITS}.items():
        show(f"{work}, large", many[key], ("usual", few[key]))
    show("The slowest keystroke of a search, large", many["search"])
    for key, work in {"searched": "All results of a later search", "recovery": "Recovery"}.items():
        show(f"{work}, usual", few[key])
        show(f"{work}, large", many[key])


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    # An installed app starts from compiled code.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.path.insert(0, str(PROJECT))
    measures = {"make": make, "parse": parse, "use": use}
    if sys.argv[1:] and sys.argv[1] in measures:
        print(json.dumps(measures[sys.argv[1]](Path(sys.argv[2]))), flush=True)
        os._exit(0)
    parser = argparse.ArgumentParser()
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--against")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        report(options.keep or Path(temporary), options.against)
