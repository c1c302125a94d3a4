"""How a step ends, and how a career does."""

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.profile import PERCENTILE, Stat
from chaos_sheet.domain.champions.rules.receiving import perform, receive
from chaos_sheet.domain.champions.rules.scribe import Context, Doom, Scribe
from chaos_sheet.domain.champions.rules.skills import lose_unusable_skills
from chaos_sheet.domain.champions.standing import Holding, Standing
from chaos_sheet.domain.champions.steps import Become, Change, How, Lose
from chaos_sheet.domain.champions.terms import Fate, Kind, StepKind
from chaos_sheet.engine.dice import D6, D100
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Entry

_LOST: dict[Fate | None, tuple[Kind, ...]] = {
    Fate.SPAWN: (Kind.ITEM, Kind.FAMILIAR, Kind.TRAPPING),
    Fate.SKELETON: (Kind.MAGIC_LEVEL, Kind.SPELL),
}


def conclude(scribe: Scribe) -> Procedure[None]:
    """Close the open step, and meet any fate that it sealed."""
    lose_unusable_skills(scribe)
    step = scribe.step
    yield from scribe.close()
    # A reward that is rolled again comes before any fate that he has met since.
    if step.doom is not None and scribe.standing.fate is None:
        yield from meet_fate(scribe, step.doom, step.seq)


def meet_fate(scribe: Scribe, doom: Doom, cause: int | None = None) -> Procedure[None]:
    scribe.at_creation = False
    scribe.begin(StepKind.FATE, cause)
    scribe.note(doom.reason)
    fate, seq = doom.fate, scribe.step.seq
    may_rise = fate is Fate.DEAD and scribe.is_champion and scribe.standing.fate is None
    if may_rise and (yield from _rises(scribe)):
        fate = Fate.SKELETON
    scribe.do(Become(fate))
    for lost in lost_to(fate, scribe.standing):
        scribe.do(Lose(lost.id))
    context = yield from receive(scribe, scribe.library.entry(f"{homes.FATES}/{fate}", Entry))
    if fate is Fate.DAEMON_PRINCE:
        yield from perform(scribe, scribe.god.prince, context)
    yield from conclude(scribe)
    yield from scribe.rulebook.aftermath(scribe, seq)


def lost_to(fate: Fate | None, standing: Standing) -> list[Holding]:
    return standing.of_kind(*_LOST.get(fate, ()))


def become_spawn(scribe: Scribe, context: Context) -> None:
    scribe.doom(Fate.SPAWN, f"The {context.because} result leaves nothing of the mind.")


def _rises(scribe: Scribe) -> Procedure[bool]:
    wounds = scribe.standing.value(Stat.W)
    if wounds <= 1:
        return False
    whim = yield from scribe.roll(D100, "His patron's whim", "whim")
    if (yield from scribe.roll(D100, f"He rises on {whim} or less", "rising")) > whim:
        return False
    die = yield from scribe.roll(
        D6, "The grave takes 1 or 10 on 1-3, and 2 or 20 on 4-6", "withering"
    )
    loss = 1 if die <= 3 else 2
    if wounds <= loss:
        scribe.note("Too little of him was left to rise.")
        return False
    for stat in Stat:
        amount = -loss * (10 if stat in PERCENTILE else 1)
        scribe.do(Change(stat, How.ADD, amount, "Skeleton Champion", 1 if stat is Stat.M else None))
    return True
