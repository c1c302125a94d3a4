"""What rivals do to one another: insults, battles, and hunting for player characters."""

from attrs import evolve

from chaos_sheet.domain.campaign import Side
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import Battle
from chaos_sheet.domain.games.champions.fights.ending import Ending
from chaos_sheet.domain.games.champions.fights.off_screen import fight_off_screen
from chaos_sheet.domain.games.champions.rules.battles import Conduct
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.world import grudges
from chaos_sheet.domain.games.champions.world.event import Event
from chaos_sheet.domain.games.champions.world.holding import take_place
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Draw, Option

_DAYS_TO_RECOVER = 60
"""For so long after a battle, the same two do not fight again."""


def within_reach(event: Event) -> list[ChaosCharacter]:
    """Returns the rivals whom he has not fought lately."""
    campaign = event.draft.base
    fought: set[str] = set()
    for record in campaign.records:
        is_recent = campaign.day - record.day < _DAYS_TO_RECOVER
        if is_recent and record.sides and event.champion.id in record.mentioned:
            fought.update(record.mentioned)
    return [rival for rival in event.others if rival.id not in fought]


def cause_for_battle(event: Event, rival: ChaosCharacter) -> str:
    """Returns the topic that tells why he would attack this rival, or "" if he has no cause."""
    character = event.champion.character
    if any(grudge.against == rival.id for grudge in character.grudges):
        return "revenge"
    if grudges.are_old_enemies(event.draft.library, character.god, rival.god):
        return "hatred"
    return "rivalry" if any(known.id == rival.id for known in character.rivals) else ""


def draw_foe(event: Event, candidates: list[ChaosCharacter]) -> Procedure[ChaosCharacter]:
    options = [Option(candidate.id, candidate.full_name) for candidate in candidates]
    drawn = yield from ask(Draw("Against whom?", options, "foe"))
    return next(candidate for candidate in candidates if candidate.id == drawn)


def feud(event: Event) -> Procedure[None]:
    """Attacks a rival whom he has cause to, or else gives one a cause against him."""
    rivals = within_reach(event)
    enemies = [rival for rival in rivals if cause_for_battle(event, rival)]
    rival = yield from draw_foe(event, enemies or rivals)
    if enemies:
        yield from attack(event, rival)
        return
    event.foe = event.champion.other(rival.id)
    yield from event.draw_place(event.held_by(rival.id), event.held_by(None))
    event.tell("insult")
    event.spread("quarrel")
    reason = f"the insult at {event.place.name}"
    grudges.take_up_grudge(event.foe, [event.champion], reason, event.seq)


def hunt(event: Event, player: ChaosCharacter) -> Procedure[None]:
    """Goes looking for a player character. They meet only at the table."""
    event.foe = event.champion.other(player.id)
    yield from event.draw_place(event.held_by(player.id), event.held_by(None))
    event.tell("vendetta")
    event.spread("vendetta")


def attack(event: Event, rival: ChaosCharacter) -> Procedure[None]:
    """Fights a rival's warband, at one of the rival's places if he has any. A win takes it."""
    champion = event.champion
    foe = champion.other(rival.id)
    event.foe = foe
    yield from event.draw_place(
        event.held_by(foe.id), event.held_by(None), event.held_by(champion.id)
    )
    event.tell(cause_for_battle(event, rival) or "assault")
    ending = fight_off_screen(
        event.draft.base, event.draft.library, (champion.id, foe.id), event.random
    )
    event.sides = (_side(champion, 0, ending), _side(foe, 1, ending))
    if ending.winner is None:
        are_slain = ending.conduct[champion.id].slain
        event.tell("both-slain" if are_slain else "draw")
        event.spread("death" if are_slain else "quarrel")
    elif ending.winner == 0:
        _win(event, champion, foe, ending)
    else:
        _win(event, foe, champion, ending)
    battle = Battle(
        day=event.draft.base.day,
        place=event.place.name,
        sides=event.sides,
        conduct={id: _judged(champion.other(id), ending) for id in ending.conduct},
    )
    yield from battle.resolve(event.draft, event.seq)


def _side(leader: CharacterWriter, side: int, ending: Ending) -> Side:
    champion_ids = tuple(id for id, his_side in ending.sides.items() if his_side == side)
    return Side(leader.name, champion_ids, ending.winner == side)


def _win(event: Event, winner: CharacterWriter, loser: CharacterWriter, ending: Ending) -> None:
    is_slain = ending.conduct[loser.id].slain
    event.tell("slaying" if is_slain else "flight", winner)
    event.spread("slaying" if is_slain else "battle", winner)
    if event.place.holder == loser.id:
        event.tell("conquest", winner)
        take_place(winner, event.place, event.seq)
    grudges.settle_grudge(winner, loser, event.seq)


def _judged(champion: CharacterWriter, ending: Ending) -> Conduct:
    """Returns his conduct. What a GM must vouch for counts only if an enemy champion died."""
    conduct = ending.conduct[champion.id]
    side = ending.sides[champion.id]
    if any(other.slain and ending.sides[id] != side for id, other in ending.conduct.items()):
        return conduct
    conditions = frozenset(deed.only_if for deed in champion.god.deeds if deed.only_if)
    return evolve(conduct, doubted=conditions)
