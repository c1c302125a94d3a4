"""Random generation of legal warbands, recruits and names."""

from random import Random

from attrs import evolve

from chaos_sheet.domain.games.warbands import hiring, table_ids
from chaos_sheet.domain.games.warbands.band import Band, BandStatus
from chaos_sheet.domain.games.warbands.entries import Mark, Names, Unit
from chaos_sheet.domain.games.warbands.enums import Place, Rank, Tag, Troop
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.model import Gift, Model, Treasure
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.games.warbands.selection import MOST_ASPIRANTS, advice, broken_rules
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, RuleError

_ATTEMPTS = 300
_MISSES = 12
"""After this many picks in a row that do not fit, the points count as spent."""
_LEAST_SPENT = 90
_WARGEAR_CHANCE = 0.35
_NAME_ATTEMPTS = 20
_NEVER_CHARACTERS = (Troop.WAR_BEAST, Troop.SWARM, Troop.MONSTROUS_BEAST, Troop.CHARIOT)
_HELD = (Place.WEAPON, Place.SHIELD)


def empty_roster(library: Library, rules: HouseRules, book: str) -> RosterDraft:
    """Returns the draft of a new warband that has no models yet."""
    fortunes = BandStatus(book=book, book_name=library.catalogue(book).name)
    return RosterDraft.of(RosterOccasion.FOUNDING, Band(fortunes), rules)


def roll_warband(library: Library, rules: HouseRules, book: str, random: Random) -> RosterDraft:
    """Returns a random, legal starting warband. Raises RuleError if none can be found."""
    for _ in range(_ATTEMPTS):
        roster = empty_roster(library, rules, book)
        mark = random.choice([None, *library.entries(table_ids.MARKS, Mark)])
        for _ in range(_MISSES):
            model = _random_recruit(library, roster, mark, random)
            count = random.choice((1, 1, 2, 3, 4))
            if model:
                roster = _with_copies(roster, model, count)
        roster = _with_characters(library, roster, random)
        is_flawed = broken_rules(roster) or advice(roster.band)
        if not is_flawed and roster.cost >= _LEAST_SPENT:
            return roster
    raise RuleError(f"No legal warband could be rolled from {library.catalogue(book).name}.")


def with_recruit(library: Library, roster: RosterDraft, unit: Unit) -> tuple[RosterDraft, int]:
    """Returns the roster with one more model, and its id.

    The first of a new warband is its Champion, and settles its army book.
    """
    model = hiring.recruit(library, unit, roster.next_id)
    if roster.occasion is RosterOccasion.FOUNDING and not roster.band.models:
        roster = empty_roster(library, roster.rules, unit.home)
        model = evolve(model, rank=Rank.CHAMPION)
    return roster.with_model(model), model.id


def roll_recruits(library: Library, roster: RosterDraft, random: Random) -> RosterDraft:
    """Returns the roster with its remaining points spent on random recruits.

    Any vacancy among the Aspiring Champions is filled first.
    """
    champion = roster.band.champion
    mark = champion.mark if champion else None
    old_faults = set(broken_rules(roster))
    misses = 0
    while misses < _MISSES:
        model = _random_recruit(library, roster, mark, random)
        if model is None:
            misses += 1
            continue
        has_vacancy = len(roster.band.ranked(Rank.ASPIRANT)) < MOST_ASPIRANTS
        if has_vacancy and roster.occasion is RosterOccasion.GROWTH and _can_aspire(model):
            gifts = hiring.open_gifts(library, roster.settled, model)
            model = _promoted(library, roster, model, Rank.ASPIRANT, gifts, random)
        grown = roster.with_model(model)
        fits = (
            grown.cost > roster.cost
            and not grown.is_overspent
            and set(broken_rules(grown)) <= old_faults
        )
        if fits:
            roster = grown
            misses = 0
        else:
            misses += 1
    return roster


def band_name(library: Library, book: str, random: Random) -> str:
    names = _names(library, book)
    return f"The {random.choice(names.adjectives)} {random.choice(names.nouns)}"


def character_name(library: Library, band: Band, random: Random) -> str:
    """Returns a random name that nobody in the band has, or "" if none turns up."""
    names = _names(library, band.fortunes.book)
    taken = {model.name for model in band.models}
    for _ in range(_NAME_ATTEMPTS):
        name = random.choice(names.starts) + random.choice(names.ends)
        if name not in taken:
            return name
    return ""


def _names(library: Library, book: str) -> Names:
    """Returns the book's name parts, or the first entry's if the book has none."""
    name_lists = library.entries(table_ids.NAMES, Names)
    if not name_lists:
        raise RuleError(f"{table_ids.NAMES} is empty.")
    return next((names for names in name_lists if names.book == book), name_lists[0])


def _random_recruit(
    library: Library, roster: RosterDraft, mark: Mark | None, random: Random
) -> Model | None:
    """Returns a model with random wargear, or None if no unit can be afforded."""
    book = roster.band.fortunes.book
    if roster.occasion is RosterOccasion.SUMMONING:
        book = table_ids.DAEMONS
    points_left = (roster.budget or 0) - roster.cost
    units = [unit for unit in library.entries(book, Unit) if 0 < unit.points <= points_left]
    if not units:
        return None
    # Cheap units are picked more often, or most bands would have only a handful of models.
    weights = [1 / unit.points for unit in units]
    [unit] = random.choices(units, weights)
    model = hiring.recruit(library, unit, roster.next_id)

    is_founding = roster.occasion is RosterOccasion.FOUNDING
    gear_by_place = {}
    for gear, _ in hiring.options(library, model.unit):
        is_wanted = random.random() < _WARGEAR_CHANCE
        is_barred = is_founding and gear.slot is Place.UPGRADE
        if is_wanted and not is_barred:
            gear_by_place[gear.slot] = gear
    if mark and not model.mark and hiring.mark_price(model.unit, mark, roster.rules) is not None:
        model = evolve(model, mark=mark)
    return evolve(model, bought=tuple(gear_by_place.values()))


def _with_copies(roster: RosterDraft, model: Model, count: int) -> RosterDraft:
    """Returns the roster with `count` copies of the model, or as many as it can afford."""
    for _ in range(count):
        grown = roster.with_model(evolve(model, id=roster.next_id))
        if not grown.is_overspent:
            roster = grown
    return roster


def _with_characters(library: Library, roster: RosterDraft, random: Random) -> RosterDraft:
    """Returns the roster with its best models promoted to Champion and Aspiring Champions."""
    candidates = [model for model in roster.band.models if _can_aspire(model)]
    candidates.sort(key=lambda model: (-model.leadership, -model.hire))
    gifts = library.entries(table_ids.GIFTS, Entry)
    aspirant_count = random.choice((2, 3, 3))
    ranks = [Rank.CHAMPION] + [Rank.ASPIRANT] * aspirant_count
    for model, rank in zip(candidates, ranks, strict=False):
        model = _promoted(library, roster, model, rank, gifts, random)
        for taken in model.gifts:
            gifts = [gift for gift in gifts if gift is not taken.rule]
        if rank is Rank.CHAMPION:
            model = _with_items(library, roster, model, random)
        roster = roster.with_model(model)
    return roster


def _with_items(library: Library, roster: RosterDraft, model: Model, random: Random) -> Model:
    """Returns the Champion with his free points spent on random magic items."""
    points_left = hiring.FREE_ITEM_POINTS
    while True:
        items = hiring.open_items(library, roster.band, model, roster.rules)
        if model.needs_both_hands:
            items = [item for item in items if item.slot not in _HELD]
        affordable = [item for item in items if item.points <= points_left]
        if not affordable:
            return model
        item = random.choice(affordable)
        model = evolve(model, treasures=(*model.treasures, Treasure(item, free=True)))
        points_left -= item.points


def _promoted(
    library: Library,
    roster: RosterDraft,
    model: Model,
    rank: Rank,
    gifts: list[Entry],
    random: Random,
) -> Model:
    """Returns the model with the rank, a random name and one of the gifts."""
    if any(gear.slot in _HELD for gear in model.gear):
        gifts = [gift for gift in gifts if Tag.TWO_HANDED not in gift.tags]
    gift = (Gift(random.choice(gifts)),) if gifts else ()
    return evolve(model, rank=rank, gifts=gift, name=character_name(library, roster.band, random))


def _can_aspire(model: Model) -> bool:
    """Returns whether the model could be a character."""
    # Only mindless creatures have dice in their profile.
    is_mindless = any(value.pools for value in model.unit.profile.values())
    return model.unit.troop not in _NEVER_CHARACTERS and not is_mindless
