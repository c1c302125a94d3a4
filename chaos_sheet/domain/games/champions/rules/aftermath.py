"""What a fate means for a warband: heirs, handlers and wild Spawn."""

from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate, Role
from chaos_sheet.domain.games.champions.rules.apply_effects import receive
from chaos_sheet.domain.games.champions.rules.creation import mark
from chaos_sheet.domain.games.champions.rules.fates import lost_to, meet_fate
from chaos_sheet.domain.games.champions.rules.names import make_name
from chaos_sheet.domain.games.champions.rules.sponsors import answer_to_sponsor
from chaos_sheet.domain.games.champions.rules.warband import (
    as_options,
    dismiss,
    is_able,
    single_out,
    transfer,
)
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, PendingFate
from chaos_sheet.domain.games.champions.steps import Lead, Leave
from chaos_sheet.domain.wfrp.operations import Lose
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Choose, Option
from chaos_sheet.engine.tables import Entry

DISBAND = "disband"
SUCCESSOR = "successor"
_STAY = {Fate.DAEMON_PRINCE: {Role.FAMILIAR, Role.WERE_FORM}, Fate.SPAWN: {Role.WERE_FORM}}


def aftermath(writer: CharacterWriter, cause: int) -> Procedure[None]:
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
    """A lieutenant's followers go to his master; a champion's to an heir, or their own ways."""
    fate = writer.state.fate
    master = writer.leader
    staying = _STAY.get(fate or Fate.DEAD, set())
    if fate is Fate.DEAD and master is None:
        yield from _turn_spawn_wild(writer, cause)
    charges = [each for each in writer.charges() if each.character.role not in staying]
    heir = master or heir or (yield from _name_heir(writer, cause))
    for each in charges:
        if each is heir or each.state.held[table_ids.WILD] or each.state.fate is Fate.DEAD:
            continue
        if heir is None or each.character.role in (Role.FAMILIAR, Role.WERE_FORM):
            each.write("Disbands", cause, Leave())
        else:
            transfer(each, heir, cause)
    if heir is not None and master is None and heir.state.rewards == 0:
        yield from mark(heir, cause)


def hold_to_fate(writer: CharacterWriter, cause: int) -> Procedure[None]:
    """His past has been changed. The fate that he met since applies to whatever is new."""
    if lost := lost_to(writer.state.fate, writer.state):
        writer.write("His fate holds", cause, *(Lose(each.id) for each in lost))
    if writer.state.fate is Fate.SKELETON:
        return
    for each in writer.charges():
        if each.state.fate is not Fate.SPAWN and (wild := each.state.holding_each(table_ids.WILD)):
            each.write("Tamed", cause, *(Lose(trait.id) for trait in wild))
    champions = (c for c in writer.draft.base.under(None) if isinstance(c, ChaosCharacter))
    heirs = (c.id for c in champions if c.state.succeeded == writer.id and c.can_be_rewarded)
    yield from give_up_retinue(writer, cause, next(map(writer.other, heirs), None))


def crumble_if_due(writer: CharacterWriter) -> Procedure[None]:
    draft = writer.draft
    today = writer.draft.base.day
    due = (writer.snapshot().fate_day or today) + draft.base.year + 1
    if writer.state.fate is Fate.SKELETON and today >= due:
        draft.base = evolve(draft.base, day=due)
        yield from meet_fate(
            writer, PendingFate(Fate.DEAD, "His year and a day are over, and he crumbles to dust.")
        )
        draft.base = evolve(draft.base, day=today)


def _turn_spawn_wild(dead: CharacterWriter, cause: int) -> Procedure[None]:
    for each in dead.followers():
        tame = each.state.fate is Fate.SPAWN and not each.state.held[table_ids.WILD]
        if tame and each.character.role is not Role.WERE_FORM:
            if each.leader is not dead:
                transfer(each, dead, cause)
            each.begin("Turns wild", cause)
            yield from receive(each, each.library.entry(table_ids.WILD, Entry))
            yield from each.close()


def _name_heir(fallen: CharacterWriter, cause: int) -> Procedure[CharacterWriter | None]:
    able = sorted(filter(is_able, fallen.followers()), key=_standing_in_the_band, reverse=True)
    if not able:
        return None
    fallen.begin("His warband", cause)
    options = *as_options(able), Option(DISBAND, "Nobody", "The warband scatters.")
    # The obvious choice is the best heir. A champion rolled in one go is wanted alone, though.
    prompt = f"Who takes over from {fallen.name}?"
    chosen = yield from ask(Choose(prompt, options, SUCCESSOR, unasked=DISBAND))
    fallen.note("It scatters." if chosen == DISBAND else "It passes to an heir.")
    fallen.end()
    if chosen == DISBAND:
        return None
    heir = yield from single_out(fallen.other(chosen), cause)
    if not heir.character.epithet:
        epithet = make_name(heir.draft, heir.god.names, heir.character.seed)[1]
        heir.revise(evolve(heir.character, epithet=epithet))
    heir.write("Takes command", cause, Lead(fallen.id), note=f"Heir to {fallen.name}.")
    return heir


def _standing_in_the_band(follower: CharacterWriter) -> tuple[bool, int, bool]:
    return follower.is_champion, follower.state.gifts, follower.state.count == 1


def _keep_or_cast_out(spawn: CharacterWriter, cause: int) -> Procedure[None]:
    head = spawn.head
    handlers = [head, *(each for each in head.followers() if is_able(each))]
    options = [
        each._replace(label=f"Kept, with {each.label} as handler") for each in as_options(handlers)
    ]
    cast_out = Option("", "Cast out")
    chosen = yield from ask(
        Choose(f"What becomes of {spawn.name}?", [*options, cast_out], "handler")
    )
    if not chosen:
        dismiss(spawn, "Cast out", cause)
    elif spawn.leader is not spawn.other(chosen):
        transfer(spawn, spawn.other(chosen), cause)
