"""Filling a roster at random, and legally."""

from random import Random

from attrs import evolve

from chaos_sheet.domain.games.warbands import hiring, terms
from chaos_sheet.domain.games.warbands.band import Band, Fortunes
from chaos_sheet.domain.games.warbands.entries import Mark, Names, Unit
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.model import Gift, Model, Treasure
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.games.warbands.selection import MOST_ASPIRANTS, advice, broken_rules
from chaos_sheet.domain.games.warbands.terms import Rank, Troop
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, RuleError

_ATTEMPTS = 300
_MISSES = 12
"""So many picks in a row that do not fit, and the points count as spent."""
_BEASTS = (Troop.WAR_BEAST, Troop.SWARM, Troop.MONSTROUS_BEAST)


def empty_muster(library: Library, rules: HouseRules, book: str) -> RosterDraft:
    fortunes = Fortunes(book=book, book_name=library.catalogue(book).name)
    return RosterDraft.of(RosterOccasion.FOUNDING, Band(fortunes), rules)


def roll_warband(library: Library, rules: HouseRules, book: str, random: Random) -> RosterDraft:
    for _ in range(_ATTEMPTS):
        roster = empty_muster(library, rules, book)
        mark = random.choice([None, *library.entries(terms.MARKS, Mark)])
        for _ in range(_MISSES):
            model = _pick(library, roster, mark, random)
            wanted = random.choice((1, 1, 2, 3, 4))
            for _ in range(wanted if model else 0):
                grown = roster.with_model(evolve(model, id=roster.next_id)) if model else roster
                roster = roster if grown.is_overspent else grown
        roster = _with_characters(library, roster, random)
        if not (broken_rules(roster) or advice(roster.band)) and roster.cost >= 90:
            return roster
    raise RuleError(f"No legal warband could be rolled from {library.catalogue(book).name}.")


def with_recruit(library: Library, roster: RosterDraft, unit: Unit) -> tuple[RosterDraft, int]:
    """Returns the roster with one more model, and its id.

    The first of a new warband is its Champion, and settles its army book.
    """
    model = hiring.recruit(library, unit, roster.next_id)
    if roster.occasion is RosterOccasion.FOUNDING and not roster.band.models:
        roster = empty_muster(library, roster.rules, unit.home)
        model = evolve(model, rank=Rank.CHAMPION)
    return roster.with_model(model), model.id


def roll_recruits(library: Library, roster: RosterDraft, random: Random) -> RosterDraft:
    """Spend what is left, filling any vacancy among the Aspiring Champions first."""
    champion = roster.band.champion
    misses = 0
    allowed = set(broken_rules(roster))
    while misses < _MISSES:
        model = _pick(library, roster, champion.mark if champion else None, random)
        vacancy = len(roster.band.ranked(Rank.ASPIRANT)) < MOST_ASPIRANTS
        if model and vacancy and roster.occasion is RosterOccasion.GROWTH and _can_aspire(model):
            gifts = hiring.open_gifts(library, roster.settled, model)
            model = _promoted(library, roster, model, Rank.ASPIRANT, gifts, random)
        grown = roster.with_model(model) if model else roster
        fits = (
            grown.cost > roster.cost
            and not grown.is_overspent
            and set(broken_rules(grown)) <= allowed
        )
        roster, misses = (grown, 0) if fits else (roster, misses + 1)
    return roster


def band_name(library: Library, book: str, random: Random) -> str:
    names = _names(library, book)
    return f"The {random.choice(names.adjectives)} {random.choice(names.nouns)}"


def character_name(library: Library, band: Band, random: Random) -> str:
    names = _names(library, band.fortunes.book)
    taken = {model.name for model in band.models}
    rolled = (random.choice(names.starts) + random.choice(names.ends) for _ in range(20))
    return next((name for name in rolled if name not in taken), "")


def _names(library: Library, book: str) -> Names:
    every = library.entries(terms.NAMES, Names)
    if not every:
        raise RuleError(f"{terms.NAMES} is empty.")
    return next((each for each in every if each.book == book), every[0])


def _pick(library: Library, roster: RosterDraft, mark: Mark | None, random: Random) -> Model | None:
    book = (
        terms.DAEMONS if roster.occasion is RosterOccasion.SUMMONING else roster.band.fortunes.book
    )
    left = (roster.budget or 0) - roster.cost
    units = [unit for unit in library.entries(book, Unit) if 0 < unit.points <= left]
    if not units:
        return None
    # Cheap ones more often, or most bands would be a handful.
    [unit] = random.choices(units, [1 / each.points for each in units])
    model = hiring.recruit(library, unit, roster.next_id)
    founding = roster.occasion is RosterOccasion.FOUNDING
    offered = (gear for gear, _ in hiring.options(library, model.unit))
    by_place = {
        g.slot: g
        for g in offered
        if random.random() < 0.35 and not (founding and g.slot is terms.Place.UPGRADE)
    }
    marked = (
        mark and not model.mark and hiring.mark_price(model.unit, mark, roster.rules) is not None
    )
    return evolve(model, bought=tuple(by_place.values()), mark=mark if marked else model.mark)


def _with_characters(library: Library, roster: RosterDraft, random: Random) -> RosterDraft:
    able = sorted(
        filter(_can_aspire, roster.band.models), key=lambda each: (-each.leadership, -each.hire)
    )
    gifts = library.entries(terms.GIFTS, Entry)
    ranks = [Rank.CHAMPION, *[Rank.ASPIRANT] * random.choice((2, 3, 3))]
    for model, rank in zip(able, ranks, strict=False):
        model = _promoted(library, roster, model, rank, gifts, random)
        gifts = [gift for gift in gifts if all(gift is not own.rule for own in model.gifts)]
        leads = rank is Rank.CHAMPION
        roster = roster.with_model(_with_items(library, roster, model, random) if leads else model)
    return roster


def _with_items(library: Library, roster: RosterDraft, model: Model, random: Random) -> Model:
    left = hiring.FREE_ITEM_POINTS
    while items := [
        i for i in hiring.open_items(library, roster.band, model, roster.rules) if i.points <= left
    ]:
        item = random.choice(items)
        model = evolve(model, treasures=(*model.treasures, Treasure(item, free=True)))
        left = left - item.points
    return model


def _promoted(
    library: Library,
    roster: RosterDraft,
    model: Model,
    rank: Rank,
    gifts: list[Entry],
    random: Random,
) -> Model:
    gift = (Gift(random.choice(gifts)),) if gifts else ()
    return evolve(model, rank=rank, gifts=gift, name=character_name(library, roster.band, random))


def _can_aspire(model: Model) -> bool:
    """A profile with dice in it is that of something mindless."""
    return model.unit.troop not in _BEASTS and not any(
        each.pools for each in model.unit.profile.values()
    )
