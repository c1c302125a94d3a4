"""The selection rules. Each that is broken is named."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from chaos_sheet.domain.games.warbands import hiring, terms
from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.model import MOST_WOUNDS, Model
from chaos_sheet.domain.games.warbands.roster_draft import (
    STARTING_POINTS,
    RosterDraft,
    RosterOccasion,
)
from chaos_sheet.domain.games.warbands.terms import Place, Rank, Slot, Stat, Tag

FEWEST = 3
MOST_MODELS = 20
MOST_ASPIRANTS = 3
_SHARES = {Slot.SPECIAL: 50, Slot.RARE: 25}
_LEAST_CORE = _ALLIES = 25


def broken_rules(roster: RosterDraft) -> list[str]:
    """Only those that this muster breaks: a band may have come by its faults honestly."""
    own = {
        RosterOccasion.FOUNDING: _founding,
        RosterOccasion.GROWTH: _growth,
        RosterOccasion.SUMMONING: _summoning,
    }.get(roster.occasion)
    over = [
        f"It costs {roster.cost} points, and there are only {roster.budget}."
    ] * roster.is_overspent
    new = new_faults(roster.before, roster.band, roster.rules)
    return list(dict.fromkeys((*over, *(own(roster) if own else ()), *new)))


def new_faults(before: Band, band: Band, rules: HouseRules) -> list[str]:
    """Against the rules that hold at all times. A newcomer is judged afresh."""
    old = set(_always(before, rules) if before.models else ())
    veterans = {m.id for m in before.models}
    fresh = (
        model
        for model in band.models
        if model is band.champion or model.id not in veterans or model.mark != before[model.id].mark
    )
    marks = (
        _marks(evolve(band, models=tuple(fresh))) if band.champion and band.champion.mark else ()
    )
    return list(dict.fromkeys((*(r for r in _always(band, rules) if r not in old), *marks)))


def advice(band: Band) -> str:
    marks = {model.mark.id: model.mark for model in band.models if model.mark}
    if len(marks) == 2 and any(mark.uneasy in marks for mark in marks.values()):
        return f"{' and '.join(mark.name for mark in marks.values())} alone make an uneasy band."
    return ""


def _always(band: Band, rules: HouseRules) -> Iterator[str]:
    if len(band.ranked(Rank.CHAMPION)) != 1:
        yield "A warband has one Champion."
    if len(band.ranked(Rank.ASPIRANT)) > MOST_ASPIRANTS:
        yield f"At most {MOST_ASPIRANTS} models may be Aspiring Champions."
    if (shooters := sum(model.is_ranged for model in band.models)) > band.ranged_cap:
        yield f"{shooters} models have ranged weapons, and only a quarter may."
    if (flyers := sum(model.has(Tag.FLY) for model in band.models)) > 1:
        yield f"{flyers} models fly, and only one may."
    yield from _marks(band)
    for model in band.models:
        if model.ally and model.is_character:
            yield f"{model.title} is an ally, so cannot be a character."
        if model.level and model.has(Tag.ABHORS_MAGIC):
            yield f"{model.title} cannot be a wizard with that mark."
        if armour := hiring.hampers_casting(model):
            yield f"{model.title} is a wizard, and may not use {armour.name.lower()}."
        for n, item in enumerate(model.items):
            so_far = evolve(model, treasures=model.treasures[:n])
            yield from filter(None, [hiring.against_item(so_far, item, rules)])


def _marks(band: Band) -> Iterator[str]:
    marks = {model.mark.id: model.mark for model in band.models if model.mark}
    if band.champion and (own := band.champion.mark):
        for other in (mark for mark in marks.values() if mark.id != own.id):
            yield f"A Champion of {own.name} leads no model of {other.name}."
    elif len(marks) == 2 and any(mark.opposed in marks for mark in marks.values()):
        yield f"{' and '.join(sorted(m.name for m in marks.values()))} may not be the only marks."


def _founding(roster: RosterDraft) -> Iterator[str]:
    band = roster.band
    rules = roster.rules
    book = roster.band.fortunes.book
    if book == terms.DAEMONS or (book not in hiring.CHAOS_BOOKS and not rules.other_books):
        yield "A warband starts from Warriors or Beasts, or by house rule from a book of your own."
    if any(model.unit.home != book for model in band.models):
        yield "All its models must come from one book."
    if not FEWEST <= len(band.models) <= MOST_MODELS:
        yield f"It needs {FEWEST} to {MOST_MODELS} models, and has {len(band.models)}."
    spent = {slot: sum(m.hire for m in band.models if m.unit.slot is slot) for slot in Slot}
    if 100 * spent[Slot.CORE] < _LEAST_CORE * STARTING_POINTS:
        yield f"At least {_LEAST_CORE}% must go on Core models."
    for slot, share in _SHARES.items():
        if 100 * spent[slot] > share * STARTING_POINTS:
            yield f"At most {share}% may go on {slot.title()} models."
    if band.champion and band.champion.leadership < max(each.leadership for each in band.models):
        yield "The Champion must have the highest Leadership."
    gifts = Counter(gift.rule.name for model in band.models for gift in model.gifts)
    yield from (f"{name} may be taken only once." for name, count in gifts.items() if count > 1)
    for model in band.models:
        wounds = model.unit.profile.get(Stat.W)
        if wounds and wounds.high > MOST_WOUNDS and not rules.true_wounds:
            yield f"{model.kind} has more than {MOST_WOUNDS} Wounds in its book."
        for gear in (each for each in model.bought if each.slot is Place.UPGRADE):
            yield f"{gear.name} is no weapon or armour, so a starting warband cannot buy it."
        yield from _recruit(model, rules, leads=model.rank is Rank.CHAMPION)


def _recruit(model: Model, rules: HouseRules, leads: bool = False) -> Iterator[str]:
    if model.upgraded and not leads:
        yield f"Only a founding Champion may be made a {model.kind}."
    if len(model.gifts) > model.is_character:
        yield f"{model.title} may have {'one gift' if model.is_character else 'no gift'}."
    if sum(item.points for item in model.items) > hiring.FREE_ITEM_POINTS * leads:
        yield (
            f"Only the Champion has magic items, and only {hiring.FREE_ITEM_POINTS} points of them."
        )
    for places in ((Place.WEAPON,), (Place.THROWN, Place.BOW)):
        if len(alike := [gear.name for gear in model.bought if gear.slot in places]) > 1:
            yield f"{model.title} must choose between {' and '.join(alike)}."
    if model.mark and hiring.mark_price(model.unit, model.mark, rules) is None:
        yield f"{model.kind} cannot bear the mark of {model.mark.name}."


def _growth(roster: RosterDraft) -> Iterator[str]:
    band = roster.band
    before = roster.before
    rules = roster.rules
    for model in roster.recruits:
        yield from _recruit(model, rules)
        if model.ally and model.unit.home not in hiring.CHAOS_BOOKS:
            yield from ["Allies come from the Chaos books."] * (
                not (rules.slaves or rules.other_books)
            )
    if any(model.ally for model in roster.recruits):
        allies = sum(m.hire for m in band.models if m.ally)
        value = before.value
        if 100 * allies > _ALLIES * value:
            yield (
                f"Allies cost {allies} points, and a value of {value} allows "
                f"{_ALLIES * value // 100}."
            )
    if band.champion and before.champion and band.champion.id != before.champion.id:
        yield "A Champion leads until he dies."
    for model in band.models:
        was = roster.earlier(model)
        new_gifts = [
            g.rule for g in model.gifts if not was or all(g.rule != h.rule for h in was.gifts)
        ]
        tags = {tag for gift in new_gifts for tag in gift.tags}
        if Tag.SHAMAN in tags and (
            before.fortunes.had_shaman or sum(bool(m.level) for m in band.models) > 1
        ):
            yield "A warband has only ever one Tribal Shaman."
        if Tag.STANDARD in tags and before.fortunes.lost_standard:
            yield "The Standard must be won back first."
        if Tag.STANDARD in tags and sum(each.has(Tag.STANDARD) for each in band.models) > 1:
            yield "A warband has one Standard."
        if was:
            yield from _veteran(model, was, len(new_gifts), roster)


def _veteran(model: Model, was: Model, new_gifts: int, roster: RosterDraft) -> Iterator[str]:
    leader = roster.before.champion
    promoted = model.is_character and not was.is_character
    if promoted and leader and was.leadership <= leader.leadership:
        yield f"{model.title} can be promoted only with a higher Leadership than the Champion's."
    if promoted and was.has(Tag.SPAWN):
        yield "Spawn cannot be promoted."
    if new_gifts > promoted:
        yield f"{model.title} gains gifts only from the gods."
    if was.is_character and not model.is_character:
        yield f"{model.title} is a character until he dies."
    if {gift.rule.id for gift in was.gifts} - {gift.rule.id for gift in model.gifts}:
        yield f"{model.title} cannot give up a gift."
    if model.mark != was.mark:
        if was.mark or was.apostate:
            yield f"{model.title} can never change his mark."
        elif not model.is_character:
            yield "Only a character may buy a mark later."
        elif model.mark and hiring.mark_price(model.unit, model.mark, roster.rules) is None:
            yield f"{model.kind} cannot bear the mark of {model.mark.name}."


def _summoning(roster: RosterDraft) -> Iterator[str]:
    if not roster.rules.underdog:
        yield "The underdog's daemons are a house rule, which is off."
    for model in roster.recruits:
        yield from _recruit(model, roster.rules)
        if model.unit.home != terms.DAEMONS:
            yield "An underdog summons only daemons."
        if model.is_character:
            yield "Summoned daemons are only followers."
    if any(model not in roster.band.models for model in roster.before.models):
        yield "A summoning leaves the warband's own models as they are."
