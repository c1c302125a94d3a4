"""Time the window beside its baselines. Each measure runs in a fresh process.

python tests/benchmarks/window.py [FOLDER]     FOLDER keeps the campaigns between runs
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, time

USUAL, LARGE = 200, 2000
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
# The app as `chaos-sheet` starts it. It reports its first paint, and the first with all in place.
START = """
import os, time
from chaos_sheet.__main__ import main
from chaos_sheet.ui.shell.frame import Frame
from PySide6.QtCore import QTimer
moments, paint = [], Frame.paintEvent
def report():
    print('{"painted": %r, "ready": %r}' % (moments[0], time.time()), flush=True)
    os._exit(0)
def paint_and_note(frame, event):
    paint(frame, event)
    moments.append(time.time())
    if frame.menuWidget():
        QTimer.singleShot(0, report)
Frame.paintEvent = paint_and_note
main([])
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

    from PySide6.QtWidgets import QApplication

    from chaos_sheet.controllers.preferences import Preferences
    from chaos_sheet.domain.games.champions.commands.career import Reward
    from chaos_sheet.ui.app import furnish
    from chaos_sheet.ui.shell.frame import Frame

    app = QApplication([])
    frame = Frame(Preferences())
    shell = furnish(frame)
    shell.start()
    app.processEvents()
    document, found = shell.document, {}
    document.random = Random(1)

    def painted(work):
        return timed(lambda: (work(), app.processEvents()))

    def search_out(words):
        shell.menus.search.setText(words)
        while shell.workspace.views["Search"].timer.isActive():
            app.processEvents()

    found["open"] = painted(lambda: shell.files.open(path))
    # The backup of a file just opened is made once, and is no part of what follows.
    shell.autosave.flush()
    ids = [each.id for each in document.campaign.under(None)][1:200:10]
    tree, selections = shell.workspace.tree_pane, []
    for id in ids:
        # As for a click, he is scrolled into view first.
        painted(lambda id=id: tree.tree.scrollTo(tree.model.index_of(id)))
        selections.append(painted(lambda id=id: shell.workspace.go_to(id)))
    found["select"] = median(selections)
    rewards, undos = [], []
    for id in ids:
        painted(lambda id=id: shell.workspace.go_to(id))
        rewards.append(painted(lambda id=id: document.run("Reward", Reward(id))))
        undos.append(painted(document.undo_stack.undo))
    found |= {"reward": median(rewards), "undo": median(undos)}
    keys = ["chaos steed"[:n] for n in range(1, 12)]
    found["search"] = max(painted(lambda k=k: shell.menus.search.setText(k)) for k in keys)
    while shell.workspace.views["Search"].timer.isActive():
        found["search"] = max(found["search"], painted(tuple))
    found["searched"] = timed(lambda: search_out("warrior axe"))
    document.rename("Changed")
    found["recovery"] = timed(shell.autosave.flush)
    found["peak"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return found


def fresh(*arguments, times=3):
    """The medians of what a new process prints, with its moments counted from its start."""
    runs = []
    for _ in range(times):
        with tempfile.TemporaryDirectory() as home:
            started, environment = time(), os.environ | {"CHAOS_SHEET_HOME": home}
            said = subprocess.check_output([sys.executable, *arguments], env=environment)
        found = json.loads(said).items()
        runs.append({k: v - started if k in ("painted", "ready") else v for k, v in found})
    return {key: median(run[key] for run in runs) for key in runs[0]}


def report(folder):
    def show(work, value, baseline=None, unit="ms"):
        scale = 1000 if unit == "ms" else 1 / 1024
        beside = f", {value / baseline[1]:.2f} times {baseline[0]}" if baseline else ""
        print(f"{work}: {value * scale:.0f} {unit}{beside}", flush=True)

    bare, start = fresh("-c", BARE, times=9), fresh("-c", START, times=9)
    show("A bare window", bare["painted"])
    show("Start to painted window", start["painted"], ("bare", bare["painted"]))
    show("Start to ready for a click", start["ready"], ("bare", bare["painted"]))
    usual, large = (folder / f"{count}.toml" for count in (USUAL, LARGE))
    for path in (each for each in (usual, large) if not each.exists()):
        # Elsewhere, or every later process would start from this one's peak memory.
        subprocess.check_call([sys.executable, __file__, "make", path])
    parsed = fresh(__file__, "parse", usual)["parse"]
    few, many = (fresh(__file__, "use", path) for path in (usual, large))
    show(f"tomli.loads of the usual campaign ({usual.stat().st_size / 1e6:.1f} MB)", parsed)
    show("Open it", few["open"], ("tomli.loads", parsed))
    for work in ("select", "reward", "undo"):
        show(work.title(), few[work])
    for work in ("open", "select", "reward", "undo"):
        show(f"{work.title()}, large", many[work], ("usual", few[work]))
    show("The slowest keystroke of a search, large", many["search"])
    for work, key in (
        ("All results of a later search", "searched"),
        ("A recovery file", "recovery"),
    ):
        show(f"{work}, usual", few[key])
        show(f"{work}, large", many[key])
    show("Peak memory, usual", few["peak"], ("bare", bare["peak"]), "MB")


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    sys.path.insert(0, str(Path(__file__).parents[2]))
    match sys.argv[1:]:
        case ["make" | "parse" | "use" as measure, path]:
            print(
                json.dumps({"make": make, "parse": parse, "use": use}[measure](Path(path))),
                flush=True,
            )
            os._exit(0)
        case [folder]:
            report(Path(folder))
        case _:
            with tempfile.TemporaryDirectory() as folder:
                report(Path(folder))
