from random import Random

import pytest
from attrs import evolve

from chaos_sheet.domain.games.citadel import chances, fighting, sheets, table_ids, turns
from chaos_sheet.domain.games.citadel.effects import Fortune
from chaos_sheet.domain.games.citadel.enums import CLASSES, Alignment, Stat
from chaos_sheet.domain.games.citadel.locations import locations, new_location
from chaos_sheet.domain.games.citadel.visit import Phase
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.check import problems
from chaos_sheet.engine.library import Library, Pack
from chaos_sheet.engine.span import Span
from tests.domain.citadel.helpers import CRAFT, EVIL, MELEE, Quest, hero
from tests.domain.test_rule_updates import with_changed
from tests.helpers import load_campaign, save_campaign, shipped, shipped_pack


def anyone(random):
    return hero(
        items=",".join(random.sample(["chaos axe", "chaos armor", "chaos sign", "helm"], 2)),
        spells=",".join(random.choices(["martyr", "entropy", "mutator", "scapegoat"], k=2)),
        calling=random.choice(CLASSES),
        alignment=random.choice(list(Alignment)),
        **{key: random.randrange(12) for key in ("arms", "magic", "gold")},
        vitae=random.randint(1, 20),
    )


def test_seeded_visits_keep_every_invariant(thorough):
    for seed in range(1000 if thorough else 100):
        quest = Quest(anyone(Random(seed)), seed).autoplay(4)
        assert quest.visit.phase in (Phase.READY, Phase.AWAY, Phase.FALLEN)
        for visit in (step.visit for step in quest.adventure.steps):
            assert visit.hero.gold >= 0
            assert (visit.hero.wounds < visit.rating(Stat.VITAE)) != (visit.phase is Phase.FALLEN)


@pytest.mark.parametrize("mid_turn", [False, True])
def test_a_saved_game_resumes_exactly(tmp_path, mid_turn):
    straight = Quest(hero(arms=8, magic=8, vitae=30), 1).autoplay(3)
    if mid_turn:
        straight.play(turns.TakeTurn(straight.id), {table_ids.ENCOUNTERS: [12]})
    save_campaign(straight.campaign, tmp_path / "a.toml")
    resumed = Quest(seed=2)
    resumed.campaign = load_campaign(tmp_path / "a.toml")
    for quest in (straight, resumed):
        quest.dice = Seeded(Random(3))
        quest.autoplay(3)
    assert resumed.campaign == straight.campaign


def test_an_even_fight_is_even():
    quest = Quest(arms=5, vitae=5).meet(10).strike(blast=[2])
    assert chances.of_winning(quest.visit) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("total", "script", "spell"),
    [
        (9, {MELEE: [1, CRAFT, 5]}, ""),
        (12, {"combat": [1], MELEE: [1, 3]}, "Martyr"),
        (10, {}, "Mutation"),
    ],
)
def test_the_chance_shown_is_how_often_he_wins(library, total, script, spell):
    quest = Quest(seed=1, vitae=7, items="chaos axe, chaos armor", spells=spell).meet(total, script)
    start, wins, rule = quest.campaign, 0, spell and quest.hero.spells[0].rule
    shown = (
        chances.of_winning_with(quest.visit, rule, library)
        if rule
        else chances.of_winning(quest.visit)
    )
    for _ in range(1000):
        quest.campaign = start
        if spell:
            quest.cast(spell, {})
        if quest.visit.phase is Phase.FIGHT:
            quest.play(fighting.FightOn(quest.id))
        wins += quest.visit.phase is Phase.SHOP
    assert wins / 1000 == pytest.approx(shown, abs=0.045)


def test_a_location_of_ones_own(library):
    places, shop, table = new_location(library, "The Pit")
    toll = evolve(table.entries[0], roll=Span(2, 12), effects=(Fortune(gold=-5, wounds=2),))
    mine = Library([shipped_pack(), Pack([places, shop, evolve(table, entries=[toll])])])
    assert problems(mine) == []
    quest = Quest(library=mine, gold=3, items="chaos sign").meet(9)
    assert (quest.hero.gold, quest.hero.wounds, quest.visit.phase) == (0, 2, Phase.SHOP)
    assert turns.cures(quest.stay().visit) == []


def test_an_encounter_goes_on_after_a_fight_and_a_test(library):
    table = library.table(table_ids.ENCOUNTERS)
    effects = (*table.row_at(4).effects, *table.row_at(3).effects, Fortune(gold=10))
    only = evolve(table, entries=[evolve(table.entries[0], roll=Span(2, 12), effects=effects)])
    quest = Quest(library=Library([shipped_pack(), Pack([only])])).meet(5).strike(blast=[5])
    quest.play(turns.Answer(quest.id, tries=True), {"trial": [1]})
    assert (quest.hero.gold, quest.names("spells")) == (12, ["Entropy"])


@pytest.mark.parametrize("is_cast_out", [False, True])
def test_vitae_that_lasts_for_a_turn_ends_without_leaving_him_no_wound_to_take(is_cast_out):
    library = with_changed(locations(shipped())[0], boosts=(Stat.VITAE,))
    gate = library.table(table_ids.ENCOUNTERS).row_at(7)
    row = evolve(gate, effects=(Fortune(wounds=1), *gate.effects))
    table = evolve(library.table(row.home), entries=[evolve(row, roll=Span(2, 12))])
    changed = Pack([table, library.catalogue(table_ids.LOCATIONS)])
    quest = Quest(library=Library([shipped_pack(), changed]), vitae=5, wounds=4, **EVIL)
    quest.meet(7, {"gate": [12 if is_cast_out else 2]})
    if not is_cast_out:
        assert quest.hero.wounds == 5
        quest.stay()
    assert (quest.hero.wounds, quest.visit.rating(Stat.VITAE)) == (4, 5)


def test_the_sheet_says_what_follows_an_encounters_fight():
    row = shipped().table(table_ids.ENCOUNTERS).row_at(8)
    quest = Quest(library=with_changed(row, effects=(*row.effects, Fortune(gold=7))))
    sections = sheets.describe(quest.campaign, quest.id).sections
    [grid] = next(section.blocks for section in sections if section.id == "encounters")
    assert grid.rows[6][-1].value.endswith("Then: +7 Gold.")
