"""The figures and reminders for a challenge, in the window and on a hero's card."""

from collections.abc import Iterable, Iterator

from chaos_sheet.domain.games.favoured.duellists import (
    Duellist,
    Trait,
    guardian_duellist,
    hero_duellist,
)
from chaos_sheet.domain.games.favoured.series import Challenge, Hero
from chaos_sheet.domain.games.warbands.entries import Unit
from chaos_sheet.domain.games.warbands.enums import Stat
from chaos_sheet.domain.games.warbands.sheets import roster
from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.domain.sheets.blocks import Figure, Grid

_NO_BEARING_ON_A_FIGHT = ("stupidity",)


def profiles(hero: Hero, challenge: Challenge) -> Grid:
    """Returns both profiles, with the wounds that are left."""
    rows = []
    for duellist in (hero_duellist(hero), guardian_duellist(challenge)):
        figures = dict(zip(Stat, roster.figures(duellist.model, true_wounds=True), strict=True))
        wounds = duellist.value(Stat.W)
        if duellist.wounds_left < wounds:
            figures[Stat.W] = Figure(f"{duellist.wounds_left} of {wounds}", changed=True)
        if duellist.is_frenzied:
            figures[Stat.A] = Figure(f"{figures[Stat.A].value}+1", "Frenzy: +1", changed=True)
        rows.append((Figure(duellist.model.title), *figures.values()))
    return Grid(("", *roster.LABELS), tuple(rows))


def rolls_needed(hero: Hero, challenge: Challenge) -> Grid:
    """Returns what each of the two needs to hit, to wound and to save."""
    champion = hero_duellist(hero)
    guardian = guardian_duellist(challenge)
    rows = []
    for duellist, foe in ((champion, guardian), (guardian, champion)):
        if duellist.speed == foe.speed:
            order = "Together"
        else:
            order = "First" if duellist.speed > foe.speed else "Second"
        names = (Figure(duellist.model.title), Figure(order))
        rows.append((*names, *_rolls(duellist, foe), _roll(duellist.ward)))
    return Grid(("", "Strikes", "To hit", "To wound", "Save", "Ward"), tuple(rows))


def against_each(hero: Hero, guardians: Iterable[Unit]) -> Grid:
    """Returns what the hero needs against each guardian, and what it needs against him."""
    champion = hero_duellist(hero)
    rows = []
    for unit in guardians:
        guardian = guardian_duellist(Challenge(side=0, guardian=unit, row=unit))
        rows.append((Figure(unit.name), *_rolls(champion, guardian), *_rolls(guardian, champion)))
    return Grid(("Against", "Hit", "Wound", "Save", "Its hit", "Wound", "Save"), tuple(rows))


def reminders(hero: Hero, challenge: Challenge) -> list[str]:
    """Returns a sentence for each special rule that bears on the challenge."""
    champion = hero_duellist(hero)
    guardian = guardian_duellist(challenge)
    sentences = [*_reminders(champion, guardian), *_reminders(guardian, champion)]
    return [capitalised(sentence) for sentence in sentences]


def _reminders(duellist: Duellist, foe: Duellist) -> Iterator[str]:
    name = duellist.name
    if duellist.fears(foe):
        yield f"{name} tests Ld for Fear each round, or fights at WS 1."
    if duellist.rerolls_misses(foe):
        yield f"{name} re-rolls misses."
    if duellist.has(Trait.STOMP):
        yield f"{name} stomps last, for one hit."
    if duellist.has(Trait.REGENERATION):
        yield f"{name} regenerates, as a ward."
    if duellist.has(Trait.BLOODGREED) and not duellist.is_frenzied:
        yield f"{name} is frenzied once it wins a round."
    for id in duellist.model.unit.rules:
        if id not in (*Trait, *_NO_BEARING_ON_A_FIGHT):
            yield f"{name} has {id.replace('-', ' ')}, which the dice here leave out."


def _rolls(duellist: Duellist, foe: Duellist) -> tuple[Figure, ...]:
    return _roll(duellist.to_hit(foe)), _roll(duellist.to_wound(foe)), _roll(duellist.to_save(foe))


def _roll(needed: int | None) -> Figure:
    return Figure(f"{needed}+" if needed else "–")
