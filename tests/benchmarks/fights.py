"""Time fights, threats and rivals, count the rules that fights apply, and compare grades.

python tests/benchmarks/fights.py
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep

SEEDS = range(10)


def bring(view, seed, foes):
    """Sets up four player characters against rolled champions and followers, so many in all."""
    from chaos_sheet.controllers.play.unattended import Outcome
    from chaos_sheet.domain.games.champions.fights import encounter
    from tests.domain.fights.helpers import with_party
    from tests.helpers import rolled

    campaign = with_party()
    numbers = {player.id: 1 for player in encounter.party(campaign)}
    random = Random(seed)
    while (room := 4 + foes - sum(numbers.values())) > 0:
        outcome = rolled(random.randrange(10**6), campaign=campaign)
        campaign = outcome.campaign
        retinue = encounter.retinue_for_a_fight(campaign, outcome.subject)
        for model in encounter.models_of([campaign.subjects[outcome.subject], *retinue])[:room]:
            numbers[model.id] = numbers.get(model.id, 0) + 1
    view.fights.document.new()
    view.fights.document.commit("Set up", Outcome(campaign, ""))
    return numbers


def wait_until(app, condition):
    while not condition():
        app.processEvents()
        sleep(0.002)


def time_threats(app, window, view):
    firsts = []
    wholes = []
    for seed in SEEDS:
        numbers = bring(view, seed, 11)
        start = perf_counter()
        window.workspace.show_view("Fight")
        view.fights.set_numbers("Tick", numbers)
        threat = view.setup.panel.threat
        wait_until(app, lambda threat=threat: threat.estimate)
        firsts.append(perf_counter() - start)
        wait_until(app, lambda threat=threat: threat.is_finished)
        wholes.append(perf_counter() - start)
    print(f"A first estimate, starting the worker: {firsts[0]:.2f} s")
    print(f"A first estimate: median {median(firsts[1:]):.2f} s, slowest {max(firsts[1:]):.2f} s")
    print(f"1,000 fights: median {median(wholes):.2f} s, slowest {max(wholes):.2f} s")


def time_actions(app, window, view):
    from PySide6.QtCore import Qt
    from PySide6.QtTest import QTest

    from chaos_sheet.domain.wfrp.fight import turns
    from chaos_sheet.domain.wfrp.fight.record import PARTY

    times = []
    for seed in SEEDS:
        numbers = bring(view, seed, 56)
        view.fights.set_numbers("Tick", numbers)
        # Half of them join the party, so that the fight lasts.
        view.fights.set_numbers("Side", dict(list(numbers.items())[::2]), PARTY)
        view.fights.act("Begin", turns.begin)
        window.workspace.show_view("Fight")
        app.processEvents()
        for _ in range(100):
            if turns.is_over(view.fights.table()):
                break
            start = perf_counter()
            QTest.keyClick(view.play.order, Qt.Key.Key_Return)
            app.processEvents()
            times.append(1000 * (perf_counter() - start))
    ninth = quantiles(times, n=10)[-1]
    print(f"An action, with 60: median {median(times):.0f} ms, 9 in 10 within {ninth:.0f} ms")


def time_rivals(window):
    from chaos_sheet.controllers.play.rivals import champion_of, roll_rival
    from chaos_sheet.domain.wfrp.fight.balancing import Difficulty

    window.document.new()
    party = window.plugins["champions"].adviser.party()
    times = []
    for _ in SEEDS:
        rivals = []
        start = perf_counter()
        for _ in range(3):
            rival = roll_rival(window.document, party, Difficulty.HARD, lambda: None, rivals)
            rivals.append(champion_of(rival.outcome))
        times.append(perf_counter() - start)
    print(f"Three hard rivals: median {median(times):.1f} s, slowest {max(times):.1f} s")


def count_rules():
    from chaos_sheet.domain.wfrp.fight.counted import combat_rules
    from tests.helpers import rolled

    outcomes = (rolled(seed, loner=True) for seed in range(200))
    states = (outcome.campaign.subjects[outcome.subject].state for outcome in outcomes)
    rules = [rule for state in states for rule in combat_rules(state)]
    print(f"Counted: {sum(rule.tagged('counted') for rule in rules):,} of {len(rules):,} rules")


def compare_grades():
    from chaos_sheet.domain.wfrp.enums import Experience
    from chaos_sheet.domain.wfrp.fight.estimate import estimate
    from tests.domain.fights.helpers import fighter
    from tests.helpers import rolled

    foe = fighter(armour=1, WS=51, S=4, T=4, W=10, I=45, A=2, Cl=40, WP=35)
    for grade in Experience:
        outcomes = (rolled(seed, experience=grade, loner=True) for seed in range(200))
        champions = [outcome.campaign.subjects[outcome.subject].fighter for outcome in outcomes]
        winners = sum(estimate([one], [foe], 100, seed=1).chance > 0.5 for one in champions)
        medians = [median(one.profile[stat] for one in champions) for stat in ("WS", "W")]
        print(f"{grade}: median WS and W {medians}, and {winners} of 200 win the duel")


def main():
    from PySide6.QtWidgets import QApplication

    from chaos_sheet.ui.app import open_window

    app = QApplication([])
    window = open_window()
    window.start()
    window.resize(1280, 720)
    window.document.random = Random(1)
    view = window.plugins["champions"].fight_view
    time_threats(app, window, view)
    time_actions(app, window, view)
    time_rivals(window)
    count_rules()
    compare_grades()
    window.document.new()
    window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    sys.path.insert(0, str(Path(__file__).parents[2]))
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHAOS_SHEET_HOME"] = home
        main()
