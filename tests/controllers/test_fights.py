"""A fight in a campaign: undoing it, saving it, and what it leaves behind."""

from random import Random

import pytest

from chaos_sheet.controllers.campaign.sharing import Export, read_other_campaign
from chaos_sheet.controllers.play.fights import FightController
from chaos_sheet.controllers.play.typed_hits import read_hit
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.campaign import Side
from chaos_sheet.domain.games.champions.commands.career import Battle
from chaos_sheet.domain.games.champions.commands.edits import Heal
from chaos_sheet.domain.games.champions.commands.people import AddPeople, FallToChaos, NewPerson
from chaos_sheet.domain.games.champions.enums import Fate, Person
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.wfrp.enums import Location
from chaos_sheet.domain.wfrp.fight import actions, turns
from chaos_sheet.domain.wfrp.fight.blows import Range, Reaction
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.errors import UserError
from tests.domain.fights.helpers import with_party
from tests.helpers import load_campaign, new_document, rolled, save_campaign
from tests.seeds import seeds

pytestmark = pytest.mark.usefixtures("qapp")


def controller(campaign, seed=1):
    document = new_document(Random(seed))
    document.commit("Set up", Outcome(campaign, ""))
    return FightController(document)


def named(fights, name):
    return next(one for one in fights.document.campaign.subjects.values() if one.name == name)


def model(fights, name):
    return next(one for one in fights.table().everyone if one.name == name)


def record(fights):
    ending = fights.ending()
    sides = tuple(
        Side(f"Side {side}", tuple(id for id in ending.sides if ending.sides[id] == side))
        for side in set(ending.sides.values())
    )
    battle = Battle(day=1, place="Ford", sides=sides, conduct=ending.conduct, ending=ending)
    fights.document.run("Record", battle)


def any_action(random, table):
    one = random.choice(table.everyone)
    other = random.choice(table.everyone)
    unit = tuple(member.number for member in table.unit_of(one))
    choices = [
        *[turns.next_turn, turns.roll_due] * 3,
        lambda table: turns.give_turn_to(table, table.models[one.number]),
        actions.TakeHit(one.number, random.choice(list(Location)), random.randrange(25)),
        actions.LoseWounds(one.number, random.randrange(-5, 15)),
        actions.RollTest(one.number, random.choice(list(Stat))),
        actions.Overrule(
            who=one.number,
            wounds=1,
            magic_points=0,
            frenzied=True,
            sudden_death=False,
            conditions=(),
        ),
    ]
    choices += [
        actions.AttackOrder(
            attackers=unit,
            weapon=random.randrange(len(one.fighter.weapons)),
            targets=random.choice([(), (other.number,)]),
            range=random.choice(list(Range)),
            reaction=random.choice(list(Reaction)),
        )
    ] * 4
    if one.fighter.spells:
        spell = random.randrange(len(one.fighter.spells))
        choices += [actions.Cast(one.number, spell, random.choice([None, other.number]), 0)] * 6
    return random.choice(choices)


@pytest.mark.parametrize("seed", seeds(4, 100))
def test_any_run_of_fight_actions_undoes_exactly_and_reloads_equal(seed, tmp_path):
    random = Random(seed)
    outcome = rolled(seed, campaign=with_party(), rewards=8, max_followers=12)
    fights = controller(outcome.campaign, seed)
    document = fights.document
    fights.tick(document.campaign.subjects[outcome.subject], True)
    fights.act("Begin", turns.begin)
    campaigns = {document.undo_stack.index(): document.campaign}
    for step in range(60):
        if random.random() < 0.05:
            member = random.choice(list(document.campaign.subjects.values()))
            fights.set_numbers("Change", {member.id: random.randint(0, member.state.count)})
        else:
            fights.act(
                "Act", actions.play_out if step == 55 else any_action(random, fights.table())
            )
        campaigns[document.undo_stack.index()] = document.campaign
        if step % 20 == 19:
            save_campaign(document.campaign, tmp_path / "fight.toml")
            assert load_campaign(tmp_path / "fight.toml") == document.campaign
    record(fights)
    assert not fights.fight.combatants
    for index in (*reversed(campaigns), *campaigns):
        document.undo_stack.setIndex(index)
        assert document.campaign == campaigns[index]


@pytest.fixture
def fights(driver):
    """The party against Grald and his Beastmen, in the first round."""
    driver.lead("khorne", 1, name="Grald")
    fights = controller(with_party(driver.campaign))
    fights.tick(driver.champion, True)
    fights.act("Begin", turns.begin)
    return fights


def kill(fights, killer, victim):
    fights.act("Turn", lambda table: turns.give_turn_to(table, table.models[killer.number]))
    fights.act("Hit", actions.LoseWounds(victim.number, 40), "100")


def test_blows_stay_out_of_the_chronicle_and_the_histories(fights):
    before = fights.document.campaign
    fights.act("Play", actions.play_out)
    assert fights.document.campaign.subjects == before.subjects
    assert fights.document.campaign.records == before.records
    assert len(fights.fight.log) > 5


def test_the_ending_has_the_sides_casualties_and_deeds(fights):
    grald = named(fights, "Grald")
    [unit] = fights.document.campaign.under(grald.id)
    follower = next(one for one in fights.table().everyone if one.fighter is unit.fighter)
    kill(fights, model(fights, "Otto Brandt"), follower)
    for name in ("Otto Brandt", "Liesl Kranz", "Grimni", "Orlo"):
        kill(fights, model(fights, "Grald"), model(fights, name))
    ending = fights.ending()
    conduct = ending.conduct[grald.id]
    assert (conduct.won, conduct.casualties) == (True, {unit.id: 1})
    assert sum(conduct.deeds.values()) == 4 and len(conduct.deeds) == 2
    assert "Grald slew Otto Brandt, Liesl Kranz, Grimni, and Orlo." in ending.account
    record(fights)
    assert named(fights, "Orlo").state.fate is Fate.DEAD


def test_wounds_last_until_they_are_healed(fights):
    fights.act("Hit", actions.LoseWounds(model(fights, "Orlo").number, 5))
    record(fights)
    fights.tick(named(fights, "Orlo"), True)
    assert model(fights, "Orlo").wounds == 3
    fights.call_off()
    fights.document.run("Heal", Heal(named(fights, "Orlo").id))
    fights.tick(named(fights, "Orlo"), True)
    assert model(fights, "Orlo").wounds == 8


def test_an_action_with_a_bad_die_changes_nothing(fights):
    before = fights.document.campaign
    with pytest.raises(UserError, match='"six" is no roll'):
        fights.act("Test", actions.RollTest(1, Stat.CL), "six")
    assert fights.document.campaign is before


def test_a_fight_of_over_five_hundred_is_refused(fights):
    horde = NewPerson(Origin(name="Horde"), Person.NPC, 500)
    fights.document.run("Add", AddPeople([horde]))
    with pytest.raises(UserError, match="at most 500 combatants"):
        fights.tick(named(fights, "Horde"), True)


def test_a_player_character_falls_to_chaos_with_his_profile(fights, tmp_path):
    otto = named(fights, "Otto Brandt")
    fights.document.run("Fall", FallToChaos(otto.id, "nurgle"))
    fallen = named(fights, "Otto Brandt")
    assert (fallen.is_champion, fallen.is_player, fallen.god.name) == (True, False, "Nurgle")
    assert fallen.profile == otto.profile
    save_campaign(fights.document.campaign, tmp_path / "fallen.toml")
    assert load_campaign(tmp_path / "fallen.toml") == fights.document.campaign


@pytest.mark.parametrize(
    ("typed", "action", "dice"),
    [
        ("H7", actions.TakeHit(1, Location.HEAD, 7), ""),
        (" l 12 35", actions.TakeHit(1, Location.LEGS, 12), " 35"),
        ("w3", actions.LoseWounds(1, 3), ""),
        ("W-3", actions.LoseWounds(1, 3), ""),
        ("W+3", actions.LoseWounds(1, -3), ""),
    ],
)
def test_a_typed_hit_is_read(fights, typed, action, dice):
    hit = read_hit(typed)
    assert (hit.action(fights.table().models[1]), hit.dice) == (action, dice)


def test_a_shared_warband_holds_nothing_of_the_fight_in_progress(driver, tmp_path):
    fights = controller(with_party(driver.create("khorne").campaign))
    fights.tick(driver.champion, True)
    assert len(fights.fight.combatants) > 1
    Export(fights.document.campaign, driver.id).save_warband(tmp_path / "warband.toml")
    assert read_other_campaign(tmp_path / "warband.toml").in_play == {}
