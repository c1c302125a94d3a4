import pytest
from attrs import evolve

from chaos_sheet.controllers.packs.row_edits import after_edit
from chaos_sheet.domain.adjustments.agreement import reconcile_edit, suggested_effects
from chaos_sheet.domain.games.citadel.effects import Fortune
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.domain.table_check import problems
from chaos_sheet.domain.wfrp import effects as wfrp_fx
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.tables import Entry, Source
from tests.helpers import one_row_table, with_pack

CHAMPIONS = GAMES["champions"].tables.adjustments


def row(text, *effects, name="Gift"):
    return Entry(home="any/t", id="a", name=name, source=Source.HOUSE, text=text, effects=effects)


def add(stat, amount):
    return wfrp_fx.Add(stat=Stat(stat), amount=amount)


def suggested(text, game="champions", name="Gift"):
    vocabulary = GAMES[game].tables.adjustments
    effects = suggested_effects(vocabulary, row(text, name=name))
    return [str(change) for effect in effects for _, change in vocabulary.adjustments_of(effect)]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("+10 WS", ["+10 WS"]),
        ("The champion gains +10 I.", ["+10 I"]),
        ("His skin turns to iron, giving +1 T.", ["+1 T"]),
        ("Increase his Strength by 1.", ["+1 S"]),
        ("His Fel is reduced by 10.", ["-10 Fel"]),
        ("Hide like bark: T+1, I –10", ["+1 T", "-10 I"]),
        ("-20 Int, Cl and WP", ["-20 Int", "-20 Cl", "-20 WP"]),
        ("+D3 to wounds", ["+D3 W"]),
        ("He gains +1 S and suffers -10 Fel.", ["+1 S", "-10 Fel"]),
        ("His muscles swell, giving +2 Strength.", ["+2 S"]),
        ("Gores for +1 A.", ["+1 A"]),
        ("+1 T, but he cannot swim. Causes 1 fear point.", ["+1 T", "+1 fear points"]),
        ("+1 T. Foes suffer -10 WS.", ["+1 T"]),
        ("Foes flee from him. He gains +10 Ld.", ["+10 Ld"]),
        ("2 armour points on all locations", ["+2 armour points"]),
    ],
)
def test_a_plain_change_to_the_holder_is_suggested(text, found):
    assert suggested(text) == found


@pytest.mark.parametrize(
    "text",
    [
        "On 2-4 A beast appears; +1 a day; +1 Sword",
        "Opponents in melee suffer -10 WS.",
        "His followers gain +10 Ld.",
        "+1 S at night only.",
        "+1 S, at night.",
        "At night he is mighty. +1 S.",
        "He grows a tail. It has +1 S.",
        "Frenzied, he has +1 A.",
        "His foes' Strength is reduced by 1.",
        "+1 S (in darkness)",
        "At night: +1 S.",
        "+1 S. Only at night.",
        "+1 S. This lasts an hour.",
        "-10 BS to anyone shooting at him.",
        "A creature he touches has -10 Dex for an hour.",
        "Victims test T. On a failure, -10 WS.",
        "His followers take heart. +10 Ld.",
        "When wounded he gains +1 A.",
        "+1 S or +1 T.",
        "+10 WS against Dwarfs.",
        "+10 to Fel tests.",
        "+1 S for D6 rounds.",
        "His steed gains +2 M.",
        "1 armour point on the head.",
        "Spend a magic point for +1 S.",
    ],
)
def test_a_change_to_others_or_under_a_condition_is_not(text):
    assert suggested(text) == []


def test_a_name_counts_only_if_it_is_a_change_a_condition_or_someone_else():
    assert suggested("", name="+10 WS") == ["+10 WS"]
    assert suggested("+10 WS", name="Battle Fury") == ["+10 WS"]
    assert suggested("+10 WS", name="At night") == suggested("+10 Ld", name="His followers") == []


@pytest.mark.parametrize(
    ("game", "plain", "other"),
    [
        ("warbands", "+1 S", "+1 S when charging"),
        ("favoured", "+1 save", "Enemies have -1 WS"),
        ("crusade", "+1 armour", "+1 armour against grenades"),
        ("citadel", "+2 Gold", "If you win, +2 Gold"),
    ],
)
def test_every_game_suggests_only_plain_changes(game, plain, other):
    assert (suggested(plain, game), suggested(other, game)) == ([plain], [])


@pytest.mark.parametrize(
    ("text", "before", "after", "reworded"),
    [
        ("Thews: +3 S.", [add("S", 3)], [add("S", 1)], "Thews: +1 S."),
        ("Strength+3, and tall.", [add("S", 3)], [add("S", -2)], "Strength-2, and tall."),
        ("+3 S.", [add("S", 3)], [add("T", 3)], "+3 T."),
        ("+3 S.", [add("S", 3)], [add("S", parse_dice("D3"))], "+D3 S."),
        ("+3 S.", [], [add("S", 1)], "+1 S."),
        ("S is reduced by 3.", [add("S", -3)], [add("S", -1)], "S is reduced by 1."),
        ("S is reduced by 3.", [add("S", -3)], [add("S", 1)], "+1 S."),
        (
            "+10 WS and BS.",
            [add("WS", 10), add("BS", 10)],
            [add("WS", 10), add("BS", 5)],
            "+10 WS, +5 BS.",
        ),
        (
            "Causes 2 fear points.",
            [wfrp_fx.Fear(points=2)],
            [wfrp_fx.Fear(points=3)],
            "Causes 3 fear points.",
        ),
        (
            "+10 WS. Foes have -10 WS.",
            [add("WS", 10)],
            [add("WS", 20)],
            "+20 WS. Foes have -10 WS.",
        ),
    ],
)
def test_the_words_follow_an_edited_effect(text, before, after, reworded):
    settled = reconcile_edit(CHAMPIONS, row(text, *before), row(text, *after))
    assert settled.entry == row(reworded, *after)
    assert settled.notes


def test_words_whose_effect_is_removed_are_kept_and_pointed_out():
    settled = reconcile_edit(CHAMPIONS, row("+3 S.", add("S", 3)), row("+3 S."))
    assert settled.entry == row("+3 S.")
    assert settled.notes == ("The words still say +3 S, which no effect now gives.",)


@pytest.mark.parametrize(
    ("before", "after", "effects"),
    [
        ("+20 I.", "+30 I.", [add("I", 30)]),
        ("Quick.", "+30 I.", [add("I", 30)]),
        ("+20 I.", "+20 M.", [add("M", 20)]),
        ("+20 I.", "The champion gains +30 I.", [add("I", 30)]),
        ("+20 I.", "Speed worth +30 I in all.", [add("I", 30)]),
        ("+20 I.", "Initiative is increased by 5.", [add("I", 5)]),
        ("+20 I.", "+30 I at night.", []),
        ("+20 I.", "Very quick.", [add("I", 20)]),
        ("+20 I.", "Speed worth +20 I in all.", [add("I", 20)]),
        ("Speed worth +20 I in all.", "Speed worth +30 I in all.", [add("I", 30)]),
        ("+20 I.", "+30 I at night only.", []),
        ("+20 I.", "+20 I. Foes have -10 I.", [add("I", 20)]),
    ],
)
def test_the_effects_follow_edited_words(before, after, effects):
    settled = reconcile_edit(CHAMPIONS, row(before, add("I", 20)), row(after, add("I", 20)))
    assert settled.entry == row(after, *effects)


def test_a_change_newly_put_in_the_words_is_pointed_out_if_no_effect_gives_it():
    settled = reconcile_edit(CHAMPIONS, row("+3 S.", add("S", 3)), row("+3 S, +1 T.", add("S", 3)))
    [note] = settled.notes
    assert note.startswith("No effect gives +1 T yet.")


def test_an_effect_that_does_more_keeps_the_rest():
    old = row("+2 Gold, -1 Wounds.", Fortune(gold=2, wounds=-1))
    settled = reconcile_edit(GAMES["citadel"].tables.adjustments, old, evolve(old, text="+5 Gold."))
    assert settled.entry.effects == (Fortune(gold=5),)


def test_the_check_lists_a_row_whose_words_and_effects_disagree(tmp_path):
    table = one_row_table('{ do = "add", stat = "S", amount = 1 }')
    library = with_pack(tmp_path, {"champions/t": table.replace("As the GM wrote it.", "+3 S.")})
    [problem] = map(str, problems(library))
    assert problem.endswith('t.toml: "only": its words say +3 S, but its effects give +1 S.')


def test_a_weapons_damage_follows_its_words(library):
    flame = library.table("champions/weapon-properties").by_id["flame"]
    reworded = after_edit(flame, evolve(flame, text="It burns: +2 damage.")).entry
    assert [effect.damage for effect in reworded.effects if effect.do == "edge"] == [2]
