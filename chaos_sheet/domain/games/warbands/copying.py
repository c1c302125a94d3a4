"""Copying a warband, whose next battle and lost Standard name other warbands."""

from attrs import evolve

from chaos_sheet.domain.games.warbands.band import BandStatus, Warband
from chaos_sheet.domain.history.renumbering import Renumbering
from chaos_sheet.domain.history.snapshots import copy_snapshot_subject


def copy_warband(warband: Warband, renumbering: Renumbering) -> Warband:
    """Returns a copy of the warband, with new ids.

    Any warband that it refers to and that is not copied with it is from then on known by name.
    """
    copy = copy_snapshot_subject(warband, renumbering)
    fortunes = warband.band.fortunes
    # `other_end` reports cut ties. Only current ties are worth reporting, not those of past steps.
    if fortunes.lost_standard:
        renumbering.other_end(warband, "Standard's captor", fortunes.lost_standard.captor)
    if fortunes.fixture:
        for side in fortunes.fixture.sides:
            renumbering.other_end(warband, "next opponent", side)
    steps = []
    for step in copy.steps:
        if step.fortunes is not None:
            step = evolve(step, fortunes=_copy_fortunes(step.fortunes, renumbering))
        steps.append(step)
    return evolve(copy, steps=tuple(steps))


def _copy_fortunes(fortunes: BandStatus, renumbering: Renumbering) -> BandStatus:
    if lost := fortunes.lost_standard:
        captor = renumbering.new_id(lost.captor) or ""
        fortunes = evolve(fortunes, lost_standard=evolve(lost, captor=captor))
    if fixture := fortunes.fixture:
        sides = tuple(_copy_side(side, renumbering) for side in fixture.sides)
        fortunes = evolve(fortunes, fixture=evolve(fixture, sides=sides))
    return fortunes


def _copy_side(side: str, renumbering: Renumbering) -> str:
    warband = renumbering.source.subjects.get(side)
    return renumbering.new_id(side) or (warband.name if warband else side)
