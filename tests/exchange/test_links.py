"""Rows that say to roll on a table become links to it."""

import json

import pytest

from chaos_sheet.controllers.packs.table_exchange import Incoming, link_targets, new_id, read_afresh
from chaos_sheet.exchange.table_import.read import read_text

TALK = "\n\n# Café talk\n\n1-3 Sour wells\n4-6 Lights\n^chat\n"


def imported(text, library, game="general"):
    incoming = [
        Incoming(read=read, id=new_id(game, read.name, ()), name=read.name)
        for read in read_text(text).tables
    ]
    targets = link_targets(library, game, incoming)
    return read_afresh(incoming[0], targets)


def road(words):
    return f"# Road\n\n|d2|Result|\n|-|-|\n|1|D4 wardens|\n|2|{words}|{TALK}"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Roll on Café talk", "café-talk"),
        ("A drunk. Roll 1d6 on the CAFE TALK table for what he says.", "café-talk"),
        ("Roll twice", "road road"),
        ("Roll again twice, ignoring this result if it comes up again.", "road road"),
        ("Roll twice: roll twice on Café talk", "café-talk café-talk"),
        ("Mud, then roll again on this table.", "road"),
        ("Roll on Café talk three times", "café-talk café-talk café-talk"),
        ("Roll on Café talk and Road", "café-talk road"),
        ("[[Notes/Café talk\\|Gossip]]", "café-talk"),
        ("Roll on [[Café talk]]", "café-talk"),
        ("`dice: 2[[Notes#^chat]]`", "café-talk café-talk"),
        ("@UUID[RollTable.abc]{Café talk}", "café-talk"),
        ("If he stays, roll on Café talk.", ""),
        ("If he stays, roll on [[Café talk]].", ""),
        ("Roll on Café talk each night.", ""),
        ("Roll twice for damage.", ""),
        ("Roll twice and take the higher.", ""),
        ("On a 6, roll again.", ""),
        ("Roll D3 times on Café talk", ""),
        ("He may roll again.", ""),
        ("Roll on Road signs", ""),
    ],
)
def test_what_is_linked(library, words, expected):
    plain, row = imported(road(words), library).table.entries
    assert [effect.table.removeprefix("general/") for effect in row.effects] == expected.split()
    assert (plain.name, plain.effects) == ("D4 wardens", ())


def test_a_link_to_an_anchor_is_named_after_its_table(library):
    _, row = imported(road("`dice: [[Notes#^chat]]`"), library).table.entries
    assert row.name == "Café talk"


def test_a_champion_rolls_on_a_table_of_the_library_and_holds_no_gift_for_the_link(library):
    attributes = library.table("champions/attributes")
    plain, row = imported(road(f"Roll on {attributes.name}"), library, "champions").table.entries
    assert (plain.gives, row.gives, row.effects[0].table) == ("gift", "nothing", attributes.id)


@pytest.mark.parametrize(
    ("game", "words", "reason"),
    [("general", "Roll on Omens", "no table has that name"), ("crusade", "Roll on Road", "cannot")],
)
def test_a_note_says_why_a_row_is_not_linked(library, game, words, reason):
    result = imported(road(words), library, game)
    assert not result.table.entries[1].effects and reason in result.notes[0]


def test_foundry_draws_a_linked_table_once_for_each_result(library):
    link = {"type": "document", "name": "Road", "documentUuid": "RollTable.a", "range": [2, 2]}
    data = {"name": "Road", "results": [{"text": "Mud", "range": [1, 1]}, link, link]}
    _, row = imported(json.dumps(data), library).table.entries
    assert [effect.table for effect in row.effects] == ["general/road"] * 2
