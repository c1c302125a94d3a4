"""Battles against those who have no sheet, which the table `champions/meanwhile` decides."""

from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path

from chaos_sheet.bundled import TABLES
from chaos_sheet.domain.campaign import Side
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.effects import Skirmish
from chaos_sheet.domain.games.champions.rules.apply_effects import conditions_met, receive
from chaos_sheet.domain.games.champions.rules.barred_rows import barred
from chaos_sheet.domain.games.champions.rules.companions import conclude_with_were_form
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.world.event import Event
from chaos_sheet.domain.games.champions.world.holding import lose_place, take_place
from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.engine.procedure import Procedure, SubProcedure
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import Row, Table

MEANWHILE = "Meanwhile"
"""The title of the step in which the table is rolled on."""


class Aim(StrEnum):
    """Why he meets outsiders. Each is also the topic of the event's first sentence."""

    RAID = "raid"
    CAPTURE = "capture"
    HUNTED = "hunted"


def meet_outsiders(event: Event, aim: Aim) -> Procedure[None]:
    """Fights outsiders at the event's place, which he may take, or lose if it is his."""
    champion = event.champion
    event.outsiders = event.say("outsiders")
    champion.begin(MEANWHILE, event.seq)
    table = champion.library.table(table_ids.MEANWHILE)
    row = yield from champion.roll_on(RollTable(table.name, table, barred(champion, table)))
    champion.note(f"{row.name}. {row.text}".strip())
    yield from receive(champion, row)
    skirmish = next(_skirmishes(champion), None)

    if skirmish is None:
        event.tell(aim)
        event.sentences.append(_words_of(row))
        event.spread("sighting")
    elif skirmish.is_bloodless:
        event.tell("eluded" if aim is Aim.HUNTED else "no-quarry")
        _tell_own_row(event, row)
        event.spread("sighting")
    else:
        event.tell(aim)
        _tell_own_row(event, row)
        _tell_outcome(event, aim, skirmish)
        has_won = skirmish.won and not skirmish.slain
        event.sides = (
            Side(champion.name, (champion.id,), has_won),
            Side(capitalised(event.outsiders), (), not has_won),
        )
        # A place changes hands before any fate does, so that it passes on with the rest.
        champion.step.afterwards.insert(0, SubProcedure("", _change_hands(event, aim, has_won)))
    yield from conclude_with_were_form(champion)


def _skirmishes(champion: CharacterWriter) -> Iterator[Skirmish]:
    """Yields the battles that the open step's rolls gave, on whichever tables."""
    for throw in champion.step.throws:
        table = champion.library.find(throw.table) if throw.table else None
        if isinstance(table, Table) and not throw.set_aside:
            for effect in table.row_at(throw.value).effects:
                if isinstance(effect, Skirmish) and conditions_met(champion, effect):
                    yield effect


def _tell_own_row(event: Event, row: Row) -> None:
    """Adds the words of a row of the GM's own table, which the shipped ones cannot stand for."""
    if not Path(event.draft.library.file_of(row)).is_relative_to(TABLES):
        event.sentences.append(_words_of(row))


def _words_of(row: Row) -> str:
    words = f"{row.name}: {row.text}" if row.text else row.name
    return words if words.endswith((".", "!", "?")) else f"{words}."


def _tell_outcome(event: Event, aim: Aim, skirmish: Skirmish) -> None:
    is_his = event.place.holder == event.champion.id
    if skirmish.slain and not event.champion.character.pinned:
        event.tell("death")
        event.spread("death")
    elif skirmish.slain or not skirmish.won:
        event.tell("left-for-dead" if skirmish.slain else "ousted" if is_his else "defeat")
        event.spread("defeat")
    else:
        is_shameful = skirmish.taboo and bool(event.champion.god.taboos)
        if is_shameful and len(event.sentences) == 1:
            event.tell("shame")
        if aim is Aim.CAPTURE:
            event.tell("seizure")
        elif not is_shameful:
            event.tell("spoils" if aim is Aim.RAID else "victory")
        event.spread("seizure" if aim is Aim.CAPTURE else "win")


def _change_hands(event: Event, aim: Aim, has_won: bool) -> Procedure[None]:
    if has_won and aim is Aim.CAPTURE:
        take_place(event.champion, event.place, event.seq)
    elif not has_won and event.place.holder == event.champion.id:
        lose_place(event.champion, event.place, event.seq)
    yield from ()
