"""Filling a roster at random, and legally."""

from random import Random

from attrs import evolve

from chaos_sheet.domain.warbands import hiring, terms
from chaos_sheet.domain.warbands.band import Band, Fortunes
from chaos_sheet.domain.warbands.entries import Mark, Names, Unit
from chaos_sheet.domain.warbands.house_rules import HouseRules
from chaos_sheet.domain.warbands.model import Gift, Model, Treasure
from chaos_sheet.domain.warbands.muster import Muster, Occasion
from chaos_sheet.domain.warbands.selection import MOST_ASPIRANTS, advice, broken_rules
from chaos_sheet.domain.warbands.terms import Rank, Troop
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, RuleError

_ATTEMPTS = 300
_MISSES = 12
"""So many picks in a row that do not fit, and the points count as spent."""
_BEASTS = (Troop.WAR_BEAST, Troop.SWARM, Troop.MONSTROUS_BEAST)


def empty_muster(library: Library, rules: HouseRules, book: str) -> Muster:
    fortunes = Fortunes(book=book, book_name=library.catalogue(book).name)
    return Muster.of(Occasion.FOUNDING, Band(fortunes), rules)


def roll_warband(library: Library, rules: HouseRules, book: str, random: Random) -> Muster:
    for _ in range(_ATTEMPTS):
        muster = empty_muster(library, rules, book)
        mark = random.choice([None, *library.entries(terms.MARKS, Mark)])
        for _ in range(_MISSES):
            model, wanted = _pick(library, muster, mark, random), random.choice((1, 1, 2, 3, 4))
            for _ in range(wanted if model else 0):
                grown = muster.with_model(evolve(model, id=muster.next_id)) if model else muster
                muster = muster if grown.is_overspent else grown
        muster = _with_characters(library, muster, random)
        if not (broken_rules(muster) or advice(muster.band)) and muster.cost >= 90:
            return muster
    raise RuleError(f"No legal warband could be rolled from {library.catalogue(book).name}.")


def roll_recruits(library: Library, muster: Muster, random: Random) -> Muster:
    """Spend what is left, filling any vacancy among the Aspiring Champions first."""
    champion, misses = muster.band.champion, 0
    allowed = set(broken_rules(muster))
    while misses < _MISSES:
        model = _pick(library, muster, champion.mark if champion else None, random)
        vacancy = len(muster.band.ranked(Rank.ASPIRANT)) < MOST_ASPIRANTS
        if model and vacancy and muster.occasion is Occasion.GROWTH and _can_aspire(model):
            gifts = hiring.open_gifts(library, muster.settled, model)
            model = _promoted(library, muster, model, Rank.ASPIRANT, gifts, random)
        grown = muster.with_model(model) if model else muster
        fits = (
            grown.cost > muster.cost
            and not grown.is_overspent
            and set(broken_rules(grown)) <= allowed
        )
        muster, misses = (grown, 0) if fits else (muster, misses + 1)
    return muster


def band_name(library: Library, book: str, random: Random) -> str:
    names = _names(library, book)
    return f"The {random.choice(names.adjectives)} {random.choice(names.nouns)}"


def character_name(library: Library, band: Band, random: Random) -> str:
    names, taken = _names(library, band.fortunes.book), {model.name for model in band.models}
    rolled = (random.choice(names.starts) + random.choice(names.ends) for _ in range(20))
    return next((name for name in rolled if name not in taken), "")


def _names(library: Library, book: str) -> Names:
    every = library.entries(terms.NAMES, Names)
    if not every:
        raise RuleError(f"{terms.NAMES} is empty.")
    return next((each for each in every if each.book == book), every[0])


def _pick(library: Library, muster: Muster, mark: Mark | None, random: Random) -> Model | None:
    book = terms.DAEMONS if muster.occasion is Occasion.SUMMONING else muster.band.fortunes.book
    left = (muster.budget or 0) - muster.cost
    units = [unit for unit in library.entries(book, Unit) if 0 < unit.points <= left]
    if not units:
        return None
    # Cheap ones more often, or most bands would be a handful.
    [unit] = random.choices(units, [1 / each.points for each in units])
    model = hiring.recruit(library, unit, muster.next_id)
    founding = muster.occasion is Occasion.FOUNDING
    offered = (gear for gear, _ in hiring.options(library, model.unit))
    by_place = {
        g.slot: g
        for g in offered
        if random.random() < 0.35 and not (founding and g.slot is terms.Place.UPGRADE)
    }
    marked = (
        mark and not model.mark and hiring.mark_price(model.unit, mark, muster.rules) is not None
    )
    return evolve(model, bought=tuple(by_place.values()), mark=mark if marked else model.mark)


def _with_characters(library: Library, muster: Muster, random: Random) -> Muster:
    able = sorted(
        filter(_can_aspire, muster.band.models), key=lambda each: (-each.leadership, -each.hire)
    )
    gifts = library.entries(terms.GIFTS, Entry)
    ranks = [Rank.CHAMPION, *[Rank.ASPIRANT] * random.choice((2, 3, 3))]
    for model, rank in zip(able, ranks, strict=False):
        model = _promoted(library, muster, model, rank, gifts, random)
        gifts = [gift for gift in gifts if all(gift is not own.rule for own in model.gifts)]
        leads = rank is Rank.CHAMPION
        muster = muster.with_model(_with_items(library, muster, model, random) if leads else model)
    return muster


def _with_items(library: Library, muster: Muster, model: Model, random: Random) -> Model:
    left = hiring.FREE_ITEM_POINTS
    while items := [
        i for i in hiring.open_items(library, muster.band, model, muster.rules) if i.points <= left
    ]:
        item = random.choice(items)
        model, left = (
            evolve(model, treasures=(*model.treasures, Treasure(item, free=True))),
            left - item.points,
        )
    return model


def _promoted(
    library: Library, muster: Muster, model: Model, rank: Rank, gifts: list[Entry], random: Random
) -> Model:
    gift = (Gift(random.choice(gifts)),) if gifts else ()
    return evolve(model, rank=rank, gifts=gift, name=character_name(library, muster.band, random))


def _can_aspire(model: Model) -> bool:
    """A profile with dice in it is that of something mindless."""
    return model.unit.troop not in _BEASTS and not any(
        each.pools for each in model.unit.profile.values()
    )
