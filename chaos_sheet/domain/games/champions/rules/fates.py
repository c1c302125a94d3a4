"""Rules for ending a step, and for meeting the fate that ends a career."""

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.enums import Fate, StepKind
from chaos_sheet.domain.games.champions.rules.apply_effects import perform, receive
from chaos_sheet.domain.games.champions.rules.skills import lose_unusable_skills
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context, PendingFate
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.games.champions.steps import Become
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Change, ChangeMode, Lose
from chaos_sheet.domain.wfrp.profile import PERCENTILE, Stat
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.engine.dice import D6, D100
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Entry

_KINDS_LOST_TO_FATE: dict[Fate | None, tuple[Kind, ...]] = {
    Fate.SPAWN: (Kind.ITEM, Kind.FAMILIAR, Kind.TRAPPING),
    Fate.SKELETON: (Kind.MAGIC_LEVEL, Kind.PETTY_MAGIC, Kind.SPELL),
}


def conclude(writer: CharacterWriter) -> Procedure[None]:
    """Closes the open step, and has him meet any fate that it doomed him to."""
    lose_unusable_skills(writer)
    step = writer.step
    yield from writer.close()
    # A reward that is rolled again comes before any fate that he has met since.
    if step.doom is not None and writer.state.fate is None:
        yield from meet_fate(writer, step.doom, step.seq)


def meet_fate(
    writer: CharacterWriter, doom: PendingFate, cause: int | None = None
) -> Procedure[None]:
    """Writes the step in which he meets a fate, and then applies it to his warband and sponsor.

    A champion who dies may rise as a Skeleton Champion instead.
    """
    writer.at_creation = False
    writer.begin(StepKind.FATE, cause)
    writer.note(doom.reason)
    fate = doom.fate
    seq = writer.step.seq
    may_rise = fate is Fate.DEAD and writer.is_champion and writer.state.fate is None
    if may_rise:
        rises = yield from _rises_as_skeleton(writer)
        if rises:
            fate = Fate.SKELETON
    writer.do(Become(fate))
    for lost in lost_to(fate, writer.state):
        writer.do(Lose(lost.id))
    context = yield from receive(writer, writer.library.entry(f"{table_ids.FATES}/{fate}", Entry))
    if fate is Fate.DAEMON_PRINCE:
        yield from perform(writer, writer.god.prince, context)
    yield from conclude(writer)
    yield from writer.rulebook.aftermath(writer, seq)


def lost_to(fate: Fate | None, state: ChampionState) -> list[Holding]:
    """Returns the holdings that a fate takes away."""
    return state.of_kind(*_KINDS_LOST_TO_FATE.get(fate, ()))


def become_spawn(writer: CharacterWriter, context: Context) -> None:
    writer.doom(Fate.SPAWN, f"The {context.because} result is one change too many.")


def _rises_as_skeleton(writer: CharacterWriter) -> Procedure[bool]:
    """Rolls for whether a slain champion rises, and withers his profile if he does."""
    wounds = writer.state.value(Stat.W)
    if wounds <= 1:
        return False
    whim = yield from writer.roll(D100, "The patron's whim", "whim")
    rising_roll = yield from writer.roll(D100, f"Rises again on {whim} or less", "rising")
    if rising_roll > whim:
        return False
    die = yield from writer.roll(
        D6, "The grave takes 1 or 10 on 1-3, and 2 or 20 on 4-6", "withering"
    )
    loss = 1 if die <= 3 else 2
    if wounds <= loss:
        writer.note("Too little was left to rise.")
        return False
    for stat in Stat:
        scale = 10 if stat in PERCENTILE else 1
        minimum = 1 if stat is Stat.M else None
        writer.do(Change(stat, ChangeMode.ADD, -loss * scale, "Skeleton Champion", minimum))
    return True
