"""What a rival chooses to do with his turn."""

from collections.abc import Callable, Mapping

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import SCHEME_STAGES, ChaosCharacter
from chaos_sheet.domain.games.champions.rules.apply_effects import receive
from chaos_sheet.domain.games.champions.rules.companions import conclude_with_were_form
from chaos_sheet.domain.games.champions.world import feuds
from chaos_sheet.domain.games.champions.world.event import Event
from chaos_sheet.domain.games.champions.world.grudges import open_grudges
from chaos_sheet.domain.games.champions.world.outsiders import MEANWHILE, Aim, meet_outsiders
from chaos_sheet.domain.games.champions.world.schemes import pursue_scheme
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.procedure import Procedure, roll_dice, roll_table
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import Row

MOVES = f"{table_ids.MEANWHILE}-moves"
_LEAST_FOR_A_GRUDGE = 6


def make_move(event: Event) -> Procedure[None]:
    """Has him act on a grudge, or else do what the table of moves says."""
    enemies = _enemies_within_reach(event)
    if enemies:
        roll = yield from roll_dice(D6, "A grudge comes first", "grudge", [])
        # Several grudges press harder than one.
        if roll + (len(enemies) > 1) >= _LEAST_FOR_A_GRUDGE:
            enemy = yield from feuds.draw_foe(event, enemies)
            act_on_grudge = feuds.hunt if enemy.is_player else feuds.attack
            yield from act_on_grudge(event, enemy)
            return
    table = event.draft.library.table(MOVES)
    impossible = _impossible_moves(event)
    while any(row.id not in impossible for row in table.entries):
        row = yield from roll_table(RollTable(table.name, table, impossible), [])
        if row.id in _MOVES:
            yield from _MOVES[row.id](event)
            return
        yield from event.draw_place([*event.held_by(event.champion.id), *event.held_by(None)])
        slot_words = event.slot_words(event.champion)
        if event.picker.can_fill(row, slot_words):
            yield from _own_move(event, row, slot_words)
            return
        impossible[row.id] = "It names something that he lacks."
    yield from bide_time(event)


def bide_time(event: Event) -> Procedure[None]:
    """Tells how he rules a place or passes the time, which changes nothing."""
    own_places = event.held_by(event.champion.id)
    yield from event.draw_place(own_places, event.held_by(None))
    event.tell("rule" if own_places else "pastime")
    event.spread("rule" if own_places else "sighting")


def _enemies_within_reach(event: Event) -> list[ChaosCharacter]:
    """Returns those against whom he bears a grudge that he could act on now."""
    campaign = event.draft.base
    grudges = open_grudges(campaign, event.champion.character)
    if not grudges:
        return []
    rival_ids = {rival.id for rival in feuds.within_reach(event)}
    enemies = (campaign.get(grudge.against, ChaosCharacter) for grudge in grudges)
    return [
        enemy
        for enemy in enemies
        if enemy.id in rival_ids
        or (enemy.is_player and not campaign.tree_order.is_retired(enemy.id))
    ]


def _impossible_moves(event: Event) -> dict[str, str]:
    """Returns why he cannot make each move that he cannot, by its row's id."""
    character = event.champion.character
    reasons = {}
    if character.scheme_stage in (None, SCHEME_STAGES):
        reasons["scheme"] = "He has no scheme to pursue."
    if not event.held_by(None):
        reasons["raid"] = "No place is free."
        if not _holders_within_reach(event):
            reasons["capture"] = "No place can be taken."
    if not feuds.within_reach(event):
        reasons["feud"] = "No rival is within reach."
    return reasons


def _holders_within_reach(event: Event) -> list[ChaosCharacter]:
    return [rival for rival in feuds.within_reach(event) if event.held_by(rival.id)]


def _raid(event: Event) -> Procedure[None]:
    yield from event.draw_place(event.held_by(None))
    yield from meet_outsiders(event, Aim.RAID)


def _capture(event: Event) -> Procedure[None]:
    """Tries for an enemy's place, or else a free one, or else any rival's."""
    holders = _holders_within_reach(event)
    enemies = [holder for holder in holders if feuds.cause_for_battle(event, holder)]
    free_places = event.held_by(None)
    if free_places and not enemies:
        yield from event.draw_place(free_places)
        yield from meet_outsiders(event, Aim.CAPTURE)
    else:
        holder = yield from feuds.draw_foe(event, enemies or holders)
        yield from feuds.attack(event, holder)


def _be_hunted(event: Event) -> Procedure[None]:
    yield from event.draw_place(event.held_by(event.champion.id), event.held_by(None))
    yield from meet_outsiders(event, Aim.HUNTED)


def _own_move(event: Event, row: Row, slot_words: Mapping[str, str]) -> Procedure[None]:
    """Carries out a row that the GM has added: its words are the event, and its effects apply."""
    champion = event.champion
    event.sentences.append(event.picker.fill(row, slot_words, champion.character.pronouns))
    event.spread("sighting")
    if row.effects:
        champion.begin(MEANWHILE, event.seq)
        yield from receive(champion, row)
        yield from conclude_with_were_form(champion)


_MOVES: Mapping[str, Callable[[Event], Procedure[None]]] = {
    "scheme": pursue_scheme,
    "raid": _raid,
    "capture": _capture,
    "hunted": _be_hunted,
    "feud": feuds.feud,
    "bide": bide_time,
}
