import pytest

from chaos_sheet.domain.games.crusade import fighting, pips, tracking
from chaos_sheet.domain.games.crusade.band import numbered
from chaos_sheet.domain.games.crusade.combatants import combatants
from chaos_sheet.domain.games.crusade.conditions import Condition
from chaos_sheet.domain.games.crusade.results import GameRecord, Result, results_in_words
from chaos_sheet.domain.games.crusade.sheets.roster import fighter
from chaos_sheet.domain.games.crusade.summoning import Rite, Summon, cost_now, summoners
from chaos_sheet.engine.tables import RuleError
from tests.domain.crusade.helpers import (
    BRAWLER,
    GUNNER,
    LEADER,
    SHOOTER,
    Cult,
    daemon,
    dice,
    veterans,
)

STUNNED, WOUNDED, KNOCKED_OUT = Condition


def who(cult, id):
    return next(combatant for combatant in combatants(cult.band) if combatant.id == id)


def play(cult, command):
    told = command.told(cult.band)
    cult.play(command)
    return " ".join(told)


def toggle(cult, id, condition):
    return play(cult, tracking.ToggleCondition(cult.id, id, condition))


def hit(cult, id, hits=1):
    return play(cult, tracking.TakeHits(cult.id, id, hits))


def rules(cult, id):
    return dict(tracking.rules_to_use(cult.crusade, who(cult, id)))


def rewarded(reward, mark="frenzy"):
    cult = veterans(mark=mark)
    cult.buy(f"rewards/{reward}", LEADER)
    return cult.begin()


def summon(cult, name):
    script = {"summoning": [cost_now(cult.band, daemon(name.lower()))], "daemon": [name]}
    cult.play(Summon(cult.id, Rite(white=9)), script)


def test_conditions_are_marked_and_cleared_and_end_with_a_fall_or_the_game():
    cult = Cult().begin()
    for condition in (KNOCKED_OUT, WOUNDED, STUNNED, WOUNDED):
        toggle(cult, SHOOTER, condition)
    play(cult, tracking.ToggleJam(cult.id, SHOOTER, "Autogun"))
    assert who(cult, SHOOTER).state == "Stunned, knocked out, jammed"
    hit(cult, SHOOTER)
    with pytest.raises(RuleError, match="has fallen"):
        toggle(cult, SHOOTER, STUNNED)
    hit(cult, SHOOTER, -1)
    assert who(cult, SHOOTER).state == ""
    toggle(cult, LEADER, WOUNDED)
    cult.play(fighting.EndGame(id=cult.id, pips=0, casualties=0))
    assert who(cult.begin(), LEADER).state == ""


def test_a_jam_is_of_one_gun_and_takes_away_its_dice():
    cult = Cult()
    for _ in range(2):
        cult.buy("pistols/bolt-pistol", LEADER)
    jam = tracking.ToggleJam(cult.begin().id, LEADER, "Bolt pistol 2")
    before = fighter(cult.band, cult.band[LEADER]).facts
    play(cult, jam)
    after = fighter(cult.band, cult.band[LEADER]).facts
    with_pistols = [fact.text for fact in (*before, *after) if fact.name == "With a pistol"]
    assert with_pistols[0].count("◇") == with_pistols[1].count("◇") + 2
    labels = [label.partition(": ")[2] for label, _ in who(cult, LEADER).pools]
    assert labels == ["melee", "Bolt pistol 1", "armour"]
    play(cult, jam)
    assert not who(cult, LEADER).has_jammed_gun


def test_the_knocked_out_neither_summon_nor_rally_but_are_no_casualties():
    cult = Cult().award(5)
    cult.buy("equipment/standard", SHOOTER)
    toggle(cult.begin(), SHOOTER, KNOCKED_OUT)
    band = cult.band
    assert band[SHOOTER] not in summoners(band)
    assert pips.NEAR_THE_STANDARD not in pips.modifiers(band, band[BRAWLER])
    assert band.fallen == []


def test_frenzy_ignores_a_wound():
    cult = veterans(mark="frenzy").begin()
    assert "Frenzy" in toggle(cult, BRAWLER, WOUNDED)
    assert who(cult, BRAWLER).state == "Wounded (ignored)"


def test_insanity_earns_a_pip_for_a_wound_or_a_knockout_and_none_for_a_stun():
    cult = veterans(mark="insanity").begin()
    totals = []
    for condition in (STUNNED, WOUNDED, KNOCKED_OUT, WOUNDED):
        toggle(cult, LEADER, condition)
        totals.append(cult.band.fight.pips)
    assert totals == [0, 1, 2, 2]


def test_suffering_earns_two_more_for_killing_the_stunned():
    band = veterans("slaanesh", "suffering").begin().band
    ticked = [label for label in pips.modifiers(band, band[BRAWLER]) if "stunned" in label]
    assert pips.pips_for(band, band[BRAWLER], 1, ticked) == 3


@pytest.mark.parametrize(("god", "mark"), [("slaanesh", "agony"), ("nurgle", "plague")])
def test_what_a_tie_does_to_the_foe_is_beside_the_attackers_dice(god, mark):
    cult = veterans(god, mark).begin()
    assert [rule.id for rule in who(cult, BRAWLER).reminders] == [mark]


def test_decay_wounds_the_unwounded_in_place_of_killing_them():
    cult = veterans("nurgle", "decay").learn("zombie").begin()
    assert "wounded, not killed" in hit(cult, BRAWLER)
    hit(cult, LEADER, 99)
    assert [(who(cult, id).hits, who(cult, id).state) for id in (BRAWLER, LEADER)] == [
        (0, "Wounded"),
        (2, "Wounded"),
    ]
    hit(cult, BRAWLER)
    assert who(cult, BRAWLER).has_fallen
    cult.play(Summon(cult.id, Rite(models=[SHOOTER], possession=True)), {"summoning": [3]})
    hit(cult, -1)
    assert who(cult, SHOOTER).has_fallen and who(cult, -1).has_fallen


@pytest.mark.parametrize(
    ("reward", "state", "earned"), [("daemonblade", "Wounded", 1), ("strain", "Stunned", 0)]
)
def test_a_daemonblade_wounds_its_bearer_and_strain_stuns_him(reward, state, earned):
    cult = rewarded(reward, "insanity")
    (command,) = rules(cult, LEADER).values()
    cult.play(command)
    assert (who(cult, LEADER).state, cult.band.fight.pips) == (state, earned)
    assert rules(cult, GUNNER) == {}


def test_jinx_jams_a_weapon_that_does_more_than_stun():
    cult = rewarded("jinx")
    assert "jams" in hit(cult, LEADER) and "jams" in toggle(cult, LEADER, WOUNDED)
    assert "jams" not in toggle(cult, LEADER, STUNNED) + hit(cult, BRAWLER)


def test_transfusion_moves_a_wound_or_a_stun_either_way():
    cult = rewarded("transfusion", "insanity")
    toggle(cult, LEADER, WOUNDED)
    toggle(cult, BRAWLER, STUNNED)
    cult.play(rules(cult, LEADER)["Transfusion: pass the wound to Brawler 1"])
    cult.play(rules(cult, LEADER)["Transfusion: take the stun from Brawler 1"])
    assert (who(cult, LEADER).state, who(cult, BRAWLER).state) == ("Stunned", "Wounded")
    assert cult.band.fight.pips == 1
    assert not any("Brawler" in label for label in rules(cult, SHOOTER))


def test_grim_recovers_a_hit_when_a_troop_is_killed():
    cult = rewarded("grim")
    hit(cult, LEADER, 2)
    cult.lose(GUNNER)
    assert who(cult, LEADER).hits == 2
    cult.lose(BRAWLER)
    assert who(cult, LEADER).hits == 1


def test_a_dirge_caster_knocks_out_in_place_of_killing_while_it_stands():
    cult = veterans()
    rhino = cult.buy("vehicles/rhino")
    cult.buy("vehicle-rewards/dirge-caster", rhino)
    (command,) = rules(cult.begin(), BRAWLER).values()
    cult.play(command)
    assert (who(cult, BRAWLER).state, cult.band.fallen) == ("Knocked out", [])
    cult.lose(rhino)
    assert rules(cult, SHOOTER) == {}


def test_the_undead_cannot_be_knocked_out_and_a_fallen_daemon_keeps_its_place():
    cult = Cult().learn("zombie").begin()
    for _ in range(2):
        summon(cult, "Zombie")
    with pytest.raises(RuleError, match="Undead"):
        toggle(cult, -1, KNOCKED_OUT)
    cult.lose(-1)
    toggle(cult, -2, STUNNED)
    daemons = [(each.title, each.state) for each in combatants(cult.band) if each.daemon]
    assert daemons == [("Zombie 1", "Fallen"), ("Zombie 2", "Stunned")]
    cult.lose(-2)
    assert cost_now(cult.band, daemon("zombie")) == daemon("zombie").cost


def test_a_mount_that_is_healed_does_not_raise_its_fallen_rider():
    cult = veterans()
    cult.buy("equipment/mount juggernaut", SHOOTER)
    cult.begin().lose(-1, SHOOTER)
    hit(cult, -1, -1)
    assert (who(cult, -1).has_fallen, who(cult, SHOOTER).has_fallen) == (False, True)


def test_a_summoning_die_at_its_highest_marks_the_psyker_stunned():
    cult = rewarded("psyker").learn("zombie")
    cult.earn(1)
    cult.play(Summon(cult.id, Rite(models=[LEADER], pips=1)), {"summoning": [dice(3, 0)]})
    assert (who(cult, LEADER).state, who(cult, LEADER).hits) == ("Stunned", 0)


def test_hits_are_no_steps_and_the_end_of_the_game_sums_them_up():
    cult = Cult()
    cult.play(fighting.BeginGame(cult.id, opponent="Orks"))
    steps = cult.crusade.steps
    cult.earn(2)
    cult.lose(BRAWLER, GUNNER)
    toggle(cult, LEADER, KNOCKED_OUT)
    assert cult.crusade.steps == steps
    assert cult.crusade.until(steps[0].seq).band.fight is None
    cult.award(1)
    assert (cult.band.fight.pips, len(cult.band.fallen)) == (2, 2)
    hit(cult, GUNNER, -1)
    record = GameRecord("Orks", Result.LOST)
    cult.play(fighting.EndGame(id=cult.id, pips=2, casualties=1, record=record), {"pips": [3]})
    assert cult.band.fight is None
    assert cult.crusade.steps[-1].occasion == "Game 1 lost against Orks"
    assert cult.notes.startswith("Brawler 1 fell. It ended with ")
    assert cult.notes.endswith("With 2 pips and 1 casualty, it earned 2 Favor.")
    assert results_in_words(cult.crusade.records) == "Lost 1. Last opponent: Orks."


def test_twins_never_take_a_name_that_is_in_use():
    assert numbered(["Orc", "Orc 1", "Orc"]) == ["Orc 2", "Orc 1", "Orc 3"]
