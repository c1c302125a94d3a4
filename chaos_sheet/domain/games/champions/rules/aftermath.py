"""Rules for what a fate means for a warband: heirs, handlers and wild Spawn."""

from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate, Role
from chaos_sheet.domain.games.champions.rules.apply_effects import receive
from chaos_sheet.domain.games.champions.rules.creation import mark
from chaos_sheet.domain.games.champions.rules.fates import lost_to, meet_fate
from chaos_sheet.domain.games.champions.rules.names import name_heir
from chaos_sheet.domain.games.champions.rules.sponsors import answer_to_sponsor
from chaos_sheet.domain.games.champions.rules.warband import (
    as_options,
    dismiss,
    is_able,
    single_out,
    tame,
    transfer,
)
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, PendingFate
from chaos_sheet.domain.games.champions.steps import Lead, Leave
from chaos_sheet.domain.games.champions.world.holding import pass_on_places
from chaos_sheet.domain.wfrp.operations import Lose
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Choose, Option
from chaos_sheet.engine.tables import Entry

DISBAND = "disband"
SUCCESSOR = "successor"
_ROLES_KEPT_AFTER_FATE = {
    Fate.DAEMON_PRINCE: {Role.FAMILIAR, Role.WERE_FORM},
    Fate.SPAWN: {Role.WERE_FORM},
}


def aftermath(writer: CharacterWriter, cause: int) -> Procedure[None]:
    """Applies the fate that he has just met to his retinue, his sponsor and his leader."""
    fate = writer.state.fate
    if fate is not Fate.SKELETON:
        yield from give_up_retinue(writer, cause)
    yield from answer_to_sponsor(writer, cause)
    if writer.leader is None or writer.character.role is Role.WERE_FORM:
        return
    if fate is Fate.SPAWN:
        yield from _keep_or_cast_out(writer, cause)
    elif fate is Fate.DAEMON_PRINCE:
        writer.write("Departs", cause, Lead(), note="A Daemon Prince follows no mortal.")
    elif fate is Fate.DEAD and not writer.is_champion:
        dismiss(writer, "Leaves", cause)


def give_up_retinue(
    writer: CharacterWriter, cause: int, heir: CharacterWriter | None = None
) -> Procedure[None]:
    """Passes on the followers of someone who has met his fate.

    A lieutenant's go to his master. A champion's go to `heir`, or to one whom the GM names, or
    else they disband.
    """
    fate = writer.state.fate
    master = writer.leader
    kept_roles = _ROLES_KEPT_AFTER_FATE.get(fate or Fate.DEAD, set())
    if fate is Fate.DEAD and master is None:
        yield from _turn_spawn_wild(writer, cause)
    leaving = [
        follower
        for follower in writer.direct_followers()
        if follower.character.role not in kept_roles
    ]
    if master is not None:
        heir = master
    elif heir is None:
        heir = yield from _choose_heir(writer, cause)
    pass_on_places(writer, heir, cause)
    for follower in leaving:
        is_wild = bool(follower.state.held[table_ids.WILD])
        if follower is heir or is_wild or follower.state.fate is Fate.DEAD:
            continue
        if heir is None or follower.character.role in (Role.FAMILIAR, Role.WERE_FORM):
            seq = follower.write("Disbands", cause, Leave())
            pass_on_places(follower, None, seq)
        else:
            transfer(follower, heir, cause)
    if heir is not None and master is None and heir.state.rewards == 0:
        yield from mark(heir, cause)


def reapply_fate(writer: CharacterWriter, cause: int) -> Procedure[None]:
    """Applies his fate to whatever is new after an earlier part of his history was changed."""
    lost = lost_to(writer.state.fate, writer.state)
    if lost:
        writer.write("The fate holds", cause, *(Lose(holding.id) for holding in lost))
    if writer.state.fate is Fate.SKELETON:
        return
    for follower in writer.direct_followers():
        if follower.state.fate is not Fate.SPAWN:
            tame(follower, cause)
    yield from give_up_retinue(writer, cause, _living_heir(writer))


def _living_heir(writer: CharacterWriter) -> CharacterWriter | None:
    """Returns the living champion who has already succeeded him, if there is one."""
    for champion in writer.draft.base.under(None):
        if not isinstance(champion, ChaosCharacter):
            continue
        if champion.state.succeeded == writer.id and champion.can_be_rewarded:
            return writer.other(champion.id)
    return None


def crumble_if_due(writer: CharacterWriter) -> Procedure[None]:
    """Ends a Skeleton Champion whose year and a day are over, dating it to the day it was due."""
    draft = writer.draft
    today = draft.base.day
    risen_on = writer.snapshot().fate_day or today
    due_day = risen_on + draft.base.year + 1
    if writer.state.fate is Fate.SKELETON and today >= due_day:
        death = PendingFate(
            Fate.DEAD, "The year and a day are over, and the bones crumble to dust."
        )
        draft.base = evolve(draft.base, day=due_day)
        yield from meet_fate(writer, death)
        draft.base = evolve(draft.base, day=today)


def _turn_spawn_wild(dead_champion: CharacterWriter, cause: int) -> Procedure[None]:
    """Turns every Spawn in a dead champion's retinue wild, and puts it directly under him."""
    for follower in dead_champion.followers():
        is_tame_spawn = (
            follower.state.fate is Fate.SPAWN and not follower.state.held[table_ids.WILD]
        )
        if is_tame_spawn and follower.character.role is not Role.WERE_FORM:
            if follower.leader is not dead_champion:
                transfer(follower, dead_champion, cause)
            follower.begin("Turns wild", cause)
            yield from receive(follower, follower.library.entry(table_ids.WILD, Entry))
            yield from follower.close()


def _choose_heir(fallen: CharacterWriter, cause: int) -> Procedure[CharacterWriter | None]:
    """Asks who takes over the warband. Returns him, now in command, or None if it scatters."""
    candidates = [follower for follower in fallen.followers() if is_able(follower)]
    if not candidates:
        return None
    candidates.sort(key=_rank_as_heir, reverse=True)
    fallen.begin("The warband", cause)
    options = (*as_options(candidates), Option(DISBAND, "Nobody", "The warband scatters."))
    prompt = f"Who takes over from {fallen.name}?"
    # The best heir is suggested first. With nobody to ask, the warband scatters.
    chosen = yield from ask(Choose(prompt, options, SUCCESSOR, unasked=DISBAND))
    fallen.note("It scatters." if chosen == DISBAND else "It passes to an heir.")
    fallen.end()
    if chosen == DISBAND:
        return None
    heir = yield from single_out(fallen.other(chosen), cause)
    name_heir(heir)
    heir.revise(evolve(heir.character, max_followers=fallen.character.max_followers))
    heir.write("Takes command", cause, Lead(fallen.id), note=f"Heir to {fallen.name}.")
    return heir


def _rank_as_heir(follower: CharacterWriter) -> tuple[bool, int, bool]:
    """Returns a sort key that is highest for the best heir."""
    return follower.is_champion, follower.state.gifts, follower.state.count == 1


def _keep_or_cast_out(spawn: CharacterWriter, cause: int) -> Procedure[None]:
    """Asks whether a follower who became Spawn is cast out, or who is to be its handler."""
    champion = spawn.head
    able_followers = [follower for follower in champion.followers() if is_able(follower)]
    options = [
        option._replace(label=f"Kept, with {option.label} as handler")
        for option in as_options([champion, *able_followers])
    ]
    options.append(Option("", "Cast out"))
    handler_id = yield from ask(Choose(f"What becomes of {spawn.name}?", options, "handler"))
    if not handler_id:
        dismiss(spawn, "Cast out", cause)
    elif spawn.leader is not spawn.other(handler_id):
        transfer(spawn, spawn.other(handler_id), cause)
