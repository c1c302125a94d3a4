"""The rules for selecting a warband. Each check gives a sentence for every rule that is broken."""

from collections.abc import Iterator

from attrs import evolve

from chaos_sheet.domain.games.warbands import hiring, table_ids
from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.enums import Place, Rank, Slot, Stat, Tag
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.model import MOST_WOUNDS, Model
from chaos_sheet.domain.games.warbands.roster_draft import (
    STARTING_POINTS,
    RosterDraft,
    RosterOccasion,
)
from chaos_sheet.domain.phrases import with_article

FEWEST = 3
MOST_MODELS = 20
MOST_ASPIRANTS = 3
MOST_FLYERS = 1
MAX_PERCENT = {Slot.SPECIAL: 50, Slot.RARE: 25}
MIN_CORE_PERCENT = 25
_MAX_ALLIES_PERCENT = 25


def broken_rules(roster: RosterDraft) -> list[str]:
    """Returns the rules that this draft breaks.

    Faults that the band already had are left out, as casualties or rewards may have caused them.
    """
    faults = []
    if roster.is_overspent:
        faults.append(f"It costs {roster.cost} points, and there are only {roster.budget}.")
    if roster.occasion is RosterOccasion.FOUNDING:
        faults += _founding_faults(roster)
    elif roster.occasion is RosterOccasion.GROWTH:
        faults += _growth_faults(roster)
    elif roster.occasion is RosterOccasion.SUMMONING:
        faults += _summoning_faults(roster)
    faults += new_faults(roster.before, roster.band, roster.rules)
    return list(dict.fromkeys(faults))


def new_faults(before: Band, band: Band, rules: HouseRules) -> list[str]:
    """Returns the rules that hold at all times which `band` breaks and `before` did not.

    A new or newly marked model is checked against the Champion's mark even if that rule was
    already broken.
    """
    old_faults = set(_general_faults(before, rules)) if before.models else set()
    faults = [fault for fault in _general_faults(band, rules) if fault not in old_faults]
    champion = band.champion
    if champion and champion.mark:
        veteran_ids = {model.id for model in before.models}
        to_check = []
        for model in band.models:
            is_new = model.id not in veteran_ids
            if model is champion or is_new or model.mark != before[model.id].mark:
                to_check.append(model)
        faults += _mark_faults(evolve(band, models=tuple(to_check)))
    return list(dict.fromkeys(faults))


def model_faults(roster: RosterDraft, model: Model) -> list[str]:
    """Returns the rules that the draft would break because of this model, if it had it.

    It leaves out totals, such as the points spent, which a change to other models could mend.
    """
    roster = roster.with_changed(model)
    band = roster.band
    model = band[model.id]
    faults: list[str] = []
    if roster.occasion is RosterOccasion.FOUNDING:
        faults += _book_faults(roster)
        faults += _founder_faults(roster, model)
    elif roster.occasion is RosterOccasion.GROWTH:
        faults += _grown_model_faults(roster, model)
    elif roster.occasion is RosterOccasion.SUMMONING and roster.earlier(model) is None:
        faults += _summoned_faults(roster, model)
    faults += _possession_faults(model, roster.rules)
    if model.rank is Rank.ASPIRANT:
        faults += _aspirant_faults(band)
    if model.has(Tag.FLY):
        faults += _flyer_faults(band)
    champion = band.champion
    if champion is model:
        faults += _mark_faults(band)
    elif champion:
        faults += _mark_faults(evolve(band, models=(champion, model)))
    return faults


def may_aspire(roster: RosterDraft, follower: Model) -> bool:
    """Returns whether making the follower an Aspiring Champion would break no further rule."""
    promoted = evolve(follower, rank=Rank.ASPIRANT)
    return set(model_faults(roster, promoted)) <= set(model_faults(roster, follower))


def ally_allowance(roster: RosterDraft) -> int:
    """Returns how many points the band's allies may cost in all."""
    return _MAX_ALLIES_PERCENT * roster.before.value // 100


def ally_points(band: Band) -> int:
    return sum(model.hire for model in band.models if model.ally)


def slot_points(band: Band, slot: Slot) -> int:
    return sum(model.hire for model in band.models if model.unit.slot is slot)


def advice(band: Band) -> str:
    """Returns a warning if the band's only two marks are uneasy together, or else ""."""
    marks = {model.mark.id: model.mark for model in band.models if model.mark}
    if len(marks) == 2 and any(mark.uneasy in marks for mark in marks.values()):
        names = " and ".join(mark.name for mark in marks.values())
        return f"{names} alone make an uneasy band."
    return ""


def _general_faults(band: Band, rules: HouseRules) -> Iterator[str]:
    """Yields the faults against the rules that hold at all times."""
    if len(band.ranked(Rank.CHAMPION)) != 1:
        yield "A warband has one Champion."
    yield from _aspirant_faults(band)
    shooters = sum(model.is_ranged for model in band.models)
    if shooters > band.ranged_cap:
        yield f"{shooters} models have ranged weapons, and only a quarter may."
    yield from _flyer_faults(band)
    yield from _mark_faults(band)
    for model in band.models:
        yield from _possession_faults(model, rules)


def _aspirant_faults(band: Band) -> Iterator[str]:
    if len(band.ranked(Rank.ASPIRANT)) > MOST_ASPIRANTS:
        yield f"At most {MOST_ASPIRANTS} models may be Aspiring Champions."


def _flyer_faults(band: Band) -> Iterator[str]:
    flyers = sum(model.has(Tag.FLY) for model in band.models)
    if flyers > MOST_FLYERS:
        yield f"{flyers} models fly, and only one may."


def _possession_faults(model: Model, rules: HouseRules) -> Iterator[str]:
    """Yields the faults in one model's rank, mark and belongings that count at all times."""
    if model.ally and model.is_character:
        yield f"{model.title} is an ally, so cannot be a character."
    if model.level and model.has(Tag.ABHORS_MAGIC):
        yield f"{model.title} cannot be a wizard with that mark."
    if armour := hiring.hampers_casting(model):
        yield f"{model.title} is a wizard, and may not use {armour.name.lower()}."
    for index, item in enumerate(model.items):
        with_earlier_items = evolve(model, treasures=model.treasures[:index])
        if fault := hiring.why_not_item(with_earlier_items, item, rules):
            yield fault


def _mark_faults(band: Band) -> Iterator[str]:
    marks = {model.mark.id: model.mark for model in band.models if model.mark}
    champions_mark = band.champion.mark if band.champion else None
    if champions_mark:
        for mark in marks.values():
            if mark.id != champions_mark.id:
                yield f"A Champion of {champions_mark.name} leads no model of {mark.name}."
    elif len(marks) == 2 and any(mark.opposed in marks for mark in marks.values()):
        names = " and ".join(sorted(mark.name for mark in marks.values()))
        yield f"{names} may not be the only marks."


def _founding_faults(roster: RosterDraft) -> Iterator[str]:
    band = roster.band
    yield from _book_faults(roster)
    if not FEWEST <= len(band.models) <= MOST_MODELS:
        yield f"It needs {FEWEST} to {MOST_MODELS} models, and has {len(band.models)}."
    if 100 * slot_points(band, Slot.CORE) < MIN_CORE_PERCENT * STARTING_POINTS:
        yield f"At least {MIN_CORE_PERCENT}% must go on Core models."
    for slot in MAX_PERCENT:
        yield from slot_faults(slot, slot_points(band, slot))
    if band.champion and band.champion.leadership < max(model.leadership for model in band.models):
        yield "The Champion must have the highest Leadership."
    for model in band.models:
        yield from _founder_faults(roster, model)


def slot_faults(slot: Slot, points: int) -> Iterator[str]:
    """Yields the fault, if any, in a starting warband that spends so much on one slot."""
    if slot in MAX_PERCENT and 100 * points > MAX_PERCENT[slot] * STARTING_POINTS:
        yield f"At most {MAX_PERCENT[slot]}% may go on {slot.title()} models."


def _book_faults(roster: RosterDraft) -> Iterator[str]:
    book = roster.band.fortunes.book
    if book == table_ids.DAEMONS or (
        book not in hiring.CHAOS_BOOKS and not roster.rules.other_books
    ):
        yield "A warband starts from Warriors or Beasts, or by house rule from a book of your own."


def _founder_faults(roster: RosterDraft, model: Model) -> Iterator[str]:
    """Yields the faults of one model in a starting warband."""
    if model.unit.home != roster.band.fortunes.book:
        yield "All its models must come from one book."
    gift_names = [gift.rule.name for member in roster.band.models for gift in member.gifts]
    yield from _recruit_faults(model, roster.rules, leads=model.rank is Rank.CHAMPION)
    for gift in model.gifts:
        if gift_names.count(gift.rule.name) > 1:
            yield f"{gift.rule.name} may be taken only once."
    wounds = model.unit.profile.get(Stat.W)
    if wounds and wounds.high > MOST_WOUNDS and not roster.rules.true_wounds:
        yield f"{model.kind} has more than {MOST_WOUNDS} Wounds in its book."
    for gear in model.bought:
        if gear.slot is Place.UPGRADE:
            yield f"{gear.name} is no weapon or armour, so a starting warband cannot buy it."


def _recruit_faults(model: Model, rules: HouseRules, leads: bool = False) -> Iterator[str]:
    """Yields the faults of a newly hired model. `leads` is true for a founding Champion."""
    if model.upgraded and not leads:
        yield f"Only a founding Champion may be made {with_article(model.kind)}."
    if model.is_character and len(model.gifts) > 1:
        yield f"{model.title} may have one gift."
    if not model.is_character and model.gifts:
        yield f"{model.title} may have no gift."
    item_allowance = hiring.FREE_ITEM_POINTS if leads else 0
    if sum(item.points for item in model.items) > item_allowance:
        if leads:
            yield f"The Champion may have only {item_allowance} points of magic items."
        else:
            yield "Only the Champion has magic items."
    for places in ((Place.WEAPON,), (Place.THROWN, Place.BOW)):
        weapons = [gear.name for gear in model.bought if gear.slot in places]
        if len(weapons) > 1:
            yield f"{model.title} must choose between {' and '.join(weapons)}."
    if model.mark and hiring.mark_price(model.unit, model.mark, rules) is None:
        yield f"{model.kind} cannot bear the mark of {model.mark.name}."


def _growth_faults(roster: RosterDraft) -> Iterator[str]:
    band = roster.band
    if any(model.ally for model in roster.recruits):
        yield from ally_faults(roster)
    for model in band.models:
        yield from _grown_model_faults(roster, model)


def ally_faults(roster: RosterDraft) -> Iterator[str]:
    points = ally_points(roster.band)
    allowance = ally_allowance(roster)
    if points > allowance:
        value = roster.before.value
        yield f"Allies cost {points} points, and a value of {value} allows {allowance}."


def _grown_model_faults(roster: RosterDraft, model: Model) -> Iterator[str]:
    """Yields the faults of one model, new or old, in a band that is spending growth points."""
    band = roster.band
    before = roster.before
    rules = roster.rules
    if model.rank is Rank.CHAMPION and before.champion and model.id != before.champion.id:
        yield "A Champion leads until he dies."
    earlier = roster.earlier(model)
    old_gifts = [gift.rule for gift in earlier.gifts] if earlier else []
    new_gifts = [gift.rule for gift in model.gifts if gift.rule not in old_gifts]
    if any(Tag.SHAMAN in gift.tags for gift in new_gifts):
        wizards = [member for member in band.models if member.level]
        if before.fortunes.had_shaman or len(wizards) > 1:
            yield "A warband has only ever one Tribal Shaman."
    if any(Tag.STANDARD in gift.tags for gift in new_gifts):
        if before.fortunes.lost_standard:
            yield "The Standard must be won back first."
        if sum(member.has(Tag.STANDARD) for member in band.models) > 1:
            yield "A warband has one Standard."
    if earlier:
        yield from _veteran_faults(model, earlier, len(new_gifts), roster)
    else:
        yield from _recruit_faults(model, rules)
        allows_any_book = rules.slaves or rules.other_books
        if model.ally and model.unit.home not in hiring.CHAOS_BOOKS and not allows_any_book:
            yield "Allies come from the Chaos books."


def _veteran_faults(
    model: Model, earlier: Model, new_gift_count: int, roster: RosterDraft
) -> Iterator[str]:
    """Yields the faults in the changes to a model that the band already had."""
    leader = roster.before.champion
    promoted = model.is_character and not earlier.is_character
    if promoted and leader and earlier.leadership <= leader.leadership:
        yield f"{model.title} can be promoted only with a higher Leadership than the Champion's."
    if promoted and earlier.has(Tag.SPAWN):
        yield "Spawn cannot be promoted."
    gifts_allowed = 1 if promoted else 0
    if new_gift_count > gifts_allowed:
        yield f"{model.title} gains gifts only from the gods."
    if earlier.is_character and not model.is_character:
        yield f"{model.title} is a character until he dies."
    if {gift.rule.id for gift in earlier.gifts} - {gift.rule.id for gift in model.gifts}:
        yield f"{model.title} cannot give up a gift."
    if model.mark != earlier.mark:
        if earlier.mark or earlier.apostate:
            yield f"{model.title} can never change his mark."
        elif not model.is_character:
            yield "Only a character may buy a mark later."
        elif model.mark and hiring.mark_price(model.unit, model.mark, roster.rules) is None:
            yield f"{model.kind} cannot bear the mark of {model.mark.name}."


def _summoning_faults(roster: RosterDraft) -> Iterator[str]:
    if not roster.rules.underdog:
        yield "The underdog's daemons are a house rule, which is off."
    for model in roster.recruits:
        yield from _summoned_faults(roster, model)
    if any(model not in roster.band.models for model in roster.before.models):
        yield "A summoning leaves the warband's own models as they are."


def _summoned_faults(roster: RosterDraft, model: Model) -> Iterator[str]:
    yield from _recruit_faults(model, roster.rules)
    if model.unit.home != table_ids.DAEMONS:
        yield "An underdog summons only daemons."
    if model.is_character:
        yield "Summoned daemons are only followers."
