"""Fights played unattended: their results, and what is said about them."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.fights.stock_party import stock_party
from chaos_sheet.domain.games.champions.fights.threat import Matchup
from chaos_sheet.domain.wfrp.effects import Attack, Defence
from chaos_sheet.domain.wfrp.enums import Experience
from chaos_sheet.domain.wfrp.fight.balancing import Difficulty, fit
from chaos_sheet.domain.wfrp.fight.counted import combat_rules
from chaos_sheet.domain.wfrp.fight.dangers import dangers
from chaos_sheet.domain.wfrp.fight.estimate import estimate
from chaos_sheet.errors import UserError
from tests.domain.fights.helpers import fighter
from tests.helpers import rolled
from tests.seeds import seeds


def damage_chances(attacker, target, bonus):
    """The chance of each amount of damage from one blow."""
    skill = attacker["WS"] / 100
    totals = Counter(dict.fromkeys(range(1, 6), 1 / 6))
    totals[6] = (1 - skill) / 6
    for sixes in range(1, 7):
        for face in range(1, 6):
            totals[6 * sixes + face] += skill / 6 ** (sixes + 1)
    hit = (attacker["WS"] + bonus) / 100
    chances = Counter({0: 1 - hit})
    for total, chance in totals.items():
        chances[max(0, total + attacker["S"] - target["T"] - target["armour"])] += hit * chance
    return chances


def death_chance(damage, wounds):
    over = damage - wounds
    return 0 if over <= 0 else (0.5, 0.6, 0.7, 0.8, 0.91, 1)[min(over, 6) - 1]


def exact(quick, slow):
    """The quicker fighter's chance and the mean length, by following every state of a duel."""
    states = {(quick["W"], slow["W"], 0): 1}
    wins = rounds = 0
    for _ in range(50):
        rounds += sum(states.values())
        later = Counter()
        for (his, others, lead), chance in states.items():
            answers = damage_chances(slow, quick, 10 * (lead < 0))
            for dealt, dealt_chance in damage_chances(quick, slow, 10 * (lead > 0)).items():
                wins += chance * dealt_chance * death_chance(dealt, others)
                goes_on = chance * dealt_chance * (1 - death_chance(dealt, others))
                for taken, taken_chance in answers.items() if goes_on else ():
                    new_lead = (dealt > taken) - (dealt < taken)
                    state = (max(0, his - taken), max(0, others - dealt), new_lead)
                    later[state] += goes_on * taken_chance * (1 - death_chance(taken, his))
        states = {state: chance for state, chance in later.items() if chance > 1e-7}
    return wins, rounds


@pytest.mark.parametrize(
    ("quick", "slow"),
    [
        (
            {"WS": 45, "S": 4, "T": 3, "W": 7, "armour": 0},
            {"WS": 33, "S": 3, "T": 4, "W": 8, "armour": 1},
        ),
        (
            {"WS": 30, "S": 3, "T": 3, "W": 5, "armour": 1},
            {"WS": 60, "S": 5, "T": 4, "W": 6, "armour": 0},
        ),
    ],
)
def test_the_estimate_for_two_plain_fighters_agrees_with_an_exact_calculation(
    quick, slow, thorough
):
    wins, rounds = exact(quick, slow)
    runs = 100_000 if thorough else 2_000
    found = estimate([fighter(I=40, **quick)], [fighter(I=30, **slow)], runs, seed=1)
    # One and a half margins are three standard errors.
    assert found.chance == pytest.approx(wins, abs=1.5 * found.margin)
    assert found.rounds.mean(runs) == pytest.approx(rounds, abs=1.5 * found.rounds.margin(runs))
    assert found.fallen.sum == found.losses


def test_two_who_cannot_hurt_each_other_draw():
    ghost = fighter(effects=[Defence(only_magic=True)])
    assert estimate([ghost], [ghost], 5, seed=1).draws == 5


def warband(seed):
    outcome = rolled(seed, rewards=Random(seed).randrange(13))
    champion = outcome.campaign.subjects[outcome.subject]
    retinue = encounter.retinue_for_a_fight(outcome.campaign, champion.id)
    return encounter.models_of([champion, *retinue])


@pytest.mark.parametrize("batch", seeds(1, 50))
def test_fights_between_rolled_warbands_come_to_an_end(batch):
    warbands = [warband(seed) for seed in range(20 * batch, 20 * batch + 21)]
    for seed, (side, against) in enumerate(pairwise(warbands)):
        matchup = Matchup(side, against)
        result = estimate(*matchup.fighters, 1, seed)
        assert result.fallen.sum <= len(side) and result.rounds.sum <= 50
        assert result.fallen.sum == len(side) or not result.losses
        assert all(matchup.dangers()) and all(matchup.uncounted())


def test_nine_in_ten_combat_rules_of_rolled_champions_are_counted(thorough):
    rules = []
    for seed in range(200 if thorough else 60):
        outcome = rolled(seed, loner=True)
        rules += combat_rules(outcome.campaign.subjects[outcome.subject].state)
    assert sum(rule.tagged("counted") for rule in rules) >= 0.9 * len(rules)


def test_a_rule_that_is_not_counted_is_named(driver, library):
    driver.create("khorne").attribute("teleport")
    party = stock_party(library, 4, Experience.SEASONED)
    assert any("Teleport" in name for name in Matchup(party, [driver.champion]).uncounted())


def test_the_dangers_say_who_can_hurt_him():
    otto = fighter("Otto", (), effects=[Attack(name="Runefang", text="magical")])
    party = [otto, fighter("Liesl"), fighter("Grimni")]
    wraith = fighter("Wraith", effects=[Defence(only_magic=True)])
    assert dangers(party, [wraith]) == ["Only Otto can hurt Wraith (T 3, wounded only by magic)."]
    [danger] = dangers(party, [fighter("Hulk", T=7, armour=7)])
    assert danger.startswith("Nobody can hurt Hulk (T 7, armour 7)")


def test_more_followers_are_brought_to_a_harder_fight(library):
    party = encounter.fighters_of(stock_party(library, 4, Experience.SEASONED))
    fits = {level: fit(party, [fighter()], [fighter()] * 30, level) for level in Difficulty}
    assert fits["easy"].followers < fits["hard"].followers < fits["deadly"].followers
    assert [found.chance for found in fits.values()] == pytest.approx([0.9, 0.65, 0.35], abs=0.12)


def test_over_five_hundred_combatants_are_refused(driver):
    champion = driver.create("khorne").champion
    assert len(Matchup([champion], [champion] * 499).foes) == 499
    with pytest.raises(UserError, match="at most 500 combatants, and this would have 501"):
        Matchup([champion], [champion] * 500)
