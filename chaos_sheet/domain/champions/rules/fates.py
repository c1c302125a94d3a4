"""How a step ends, and how a career does."""

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.rules.receiving import detail, perform, receive
from chaos_sheet.domain.champions.rules.scribe import Context, Doom, Scribe
from chaos_sheet.domain.champions.rules.skills import lose_unusable_skills
from chaos_sheet.domain.champions.steps import Become, Leave, Lose
from chaos_sheet.domain.champions.terms import Fate, Kind, Role
from chaos_sheet.engine.procedure import Aside, Procedure
from chaos_sheet.engine.tables import Entry

_STAY = {
    Fate.DAEMON_PRINCE: {Role.FAMILIAR, Role.WERE_FORM},
    Fate.SPAWN: {Role.WERE_FORM},
    Fate.DEAD: set(),
}


def conclude(scribe: Scribe) -> Procedure[None]:
    """Close the open step, and meet any fate that it sealed."""
    lose_unusable_skills(scribe)
    step = scribe.step
    yield from scribe.close()
    if step.doom is not None:
        yield from meet_fate(scribe, step.doom, step.seq)


def meet_fate(scribe: Scribe, doom: Doom, cause: int | None = None) -> Procedure[None]:
    scribe.at_creation = False
    scribe.begin("Fate", cause)
    scribe.note(doom.reason)
    yield from become(scribe, doom.fate)
    for follower in scribe.followers():
        if follower.character.role not in _STAY[doom.fate]:
            _disband(scribe, follower)
    yield from conclude(scribe)


def become(scribe: Scribe, fate: Fate) -> Procedure[None]:
    scribe.do(Become(fate))
    if fate is Fate.SPAWN:
        for meaningless in scribe.standing.of_kind(Kind.ITEM, Kind.FAMILIAR, Kind.TRAPPING):
            scribe.do(Lose(meaningless.id))
    context = yield from receive(scribe, scribe.library.entry(f"{homes.FATES}/{fate}", Entry))
    if fate is Fate.DAEMON_PRINCE:
        yield from perform(scribe, scribe.god.prince, context)


def become_spawn(scribe: Scribe, context: Context) -> None:
    scribe.doom(Fate.SPAWN, f"The {context.because} result leaves nothing of the mind.")


def dismiss(leader: Scribe, follower: Scribe) -> None:
    """The follower leaves once the leader's open step is done."""

    def leave(cause: int) -> Procedure[None]:
        follower.begin("Leaves", cause)
        follower.do(Leave())
        yield from follower.close()

    leader.step.afterwards.append(Aside(follower.character.name, leave(leader.step.seq)))


def _disband(leader: Scribe, follower: Scribe) -> None:
    dismiss(leader, follower)
    joined, standing = follower.standing.joined, leader.standing
    if joined is not None and joined.gift in standing.holdings:
        gift = standing.root(standing.holdings[joined.gift])
        if not any(part.name == "Gone" for part in standing.parts(gift)):
            detail(
                leader, Context(holding=gift.id), "Gone", "The beasts left when he met his fate."
            )
