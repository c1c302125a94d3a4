"""Finds the flaws that lower a daemon's cost without really hindering it."""

from collections.abc import Iterator

from attrs import evolve

from chaos_sheet.domain.games.crusade import constants, table_ids
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.effects import AddDice, Throwing, effects_of
from chaos_sheet.domain.games.crusade.enums import Tag
from chaos_sheet.domain.games.crusade.pools import parse_pool
from chaos_sheet.engine.tables import Entry

APPROVAL = "Most of the players must approve of a flaw, and it must really hinder the daemon."
_OFFSETTING_ADVANCES = {
    "glaring": ("shadowy", "always gives it cover"),
    "shamble": ("teleport", "moves it as far, and in any direction"),
    "weak": ("grapple", "has it roll only its base melee"),
}
"""By the id of a flaw: the id of the advance that makes up for it, and how."""


def idle_flaws(daemon: Daemon) -> Iterator[str]:
    """Yields a message for each of a daemon's flaws that has no real effect on it."""
    for flaw in daemon.flaws:
        if reason := _why_idle(daemon, flaw):
            yield f"{flaw.name} has no real effect: {reason}."


def _why_idle(daemon: Daemon, flaw: Entry) -> str:
    others = tuple(other for other in daemon.flaws if other != flaw)
    flawless = evolve(daemon, flaws=others).derived
    if flaw.effects and evolve(flawless, breakdowns=()) == evolve(daemon.derived, breakdowns=()):
        return "its figures are the same without it"
    for _, effect in effects_of([flaw], AddDice):
        remainder = flawless.melee + parse_pool(effect.dice)
        if effect.to is Throwing.MELEE and remainder != remainder.floored:
            return f"it has only {flawless.melee} to lose"
    if flaw.id in _OFFSETTING_ADVANCES:
        advance_id, how = _OFFSETTING_ADVANCES[flaw.id]
        for advance in daemon.advances:
            if advance.ref == f"{table_ids.ADVANCES}/{advance_id}":
                return f"{advance.name} {how}"
    if Tag.HOST in flaw.tags:
        if Tag.MOUNT in daemon.base.tags:
            return "it can be bought as a mount, with no summoning"
        if daemon.cost <= constants.MASCOT_COST:
            return "it can be bought as a mascot, with no summoning"
    return ""
