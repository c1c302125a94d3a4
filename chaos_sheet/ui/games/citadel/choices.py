"""The title and the choices that the player is shown at each pause in an adventure."""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import frozen

from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.citadel import chances, shop, table_ids, turns
from chaos_sheet.domain.games.citadel.effects import Gate, Mutate, effects_of
from chaos_sheet.domain.games.citadel.entries import Location, Offer
from chaos_sheet.domain.games.citadel.fighting import Cast, FightOn, Strike
from chaos_sheet.domain.games.citadel.house_rules import HouseRules
from chaos_sheet.domain.games.citadel.sheets import about
from chaos_sheet.domain.games.citadel.sides import castable
from chaos_sheet.domain.games.citadel.visit import Adventure, Holding, Phase
from chaos_sheet.domain.words import count
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import RuleError
from chaos_sheet.ui.widgets.verdicts import percent

_percent = partial(percent, places=0)


@frozen
class Choice:
    """One thing that the player may do, shown as a button."""

    text: str
    command: Command
    tip: str = ""
    possible: bool = True
    about: str = ""
    """What it does, to be shown beside the button."""


@frozen
class Pause:
    """A point at which the adventure waits for the player to choose."""

    title: str
    ways: list[Choice]
    """The ways to go on. Outside the shop, the first is the default."""
    extras: list[Choice]
    """The other choices: Spells, cures, sales and other locations."""
    wares: Sequence[Choice] = ()
    footnote: str = ""


def pause_of(adventure: Adventure, library: Library, rules: HouseRules) -> Pause:
    """Returns the title and the choices for the adventure's current phase."""
    id = adventure.id
    visit = adventure.visit
    place = visit.location
    encounter_title = f"Turn {visit.turn}: {visit.encounter.name}" if visit.encounter else ""
    match visit.phase:
        case Phase.READY:
            take_turn = Choice(f"Take turn {visit.turn + 1}", turns.TakeTurn(id))
            cures = [_cure_choice(adventure, item) for item, _ in turns.cures(visit)]
            return Pause(place.name, [take_turn], cures)
        case Phase.TRIAL:
            trial = turns.trial_of(visit)
            chance = _percent(chances.of_passing(visit, trial) if trial else 0)
            attempt = Choice(f"Try: {chance}", turns.Answer(id, True))
            decline = Choice("Decline", turns.Answer(id, False))
            return Pause(encounter_title, [attempt, decline], [])
        case Phase.FIGHT:
            title = f"{encounter_title} · {_percent(chances.of_winning(visit))} to win"
            ways = list(_fight_choices(adventure))
            spells = list(_spell_choices(adventure, library))
            return Pause(title, ways, spells)
        case Phase.SHOP:
            stay = Choice("Stay for another turn", turns.EndTurn(id, stays=True))
            leave = Choice(f"Leave for {place.outside}", turns.EndTurn(id, stays=False))
            sales = [_sale_choice(adventure, item) for item in shop.saleable(visit)]
            wares = [_ware_choice(adventure, offer, rules) for offer in shop.offers(adventure)]
            title = f"Turn {visit.turn}: the shop"
            return Pause(title, [stay, leave], sales, wares, _shop_footnote(adventure))
        case Phase.AWAY:
            journeys = list(_travel_choices(adventure, library))
            go_back = Choice(f"Return to {place.name}", turns.Arrive(id, place))
            return Pause(place.outside, [go_back], journeys)
    deeds = f"{count(visit.slain, 'foe')} slain and {visit.hero.gold} Gold"
    return Pause(f"{adventure.name} fell in turn {visit.turn}, with {deeds}", [], [])


def _travel_choices(adventure: Adventure, library: Library) -> Iterator[Choice]:
    """Yields a choice for each location other than the current one."""
    for entry in getattr(library.find(table_ids.LOCATIONS), "entries", ()):
        if isinstance(entry, Location) and entry.id != adventure.visit.location.id:
            yield Choice(f"Go to {entry.name}", turns.Arrive(adventure.id, entry))


def _cure_choice(adventure: Adventure, item: Holding) -> Choice:
    return _giving_up(adventure, item, f"Use {item.name}", turns.UseCure(adventure.id, item))


def _sale_choice(adventure: Adventure, item: Holding) -> Choice:
    text = f"Sell {item.name}: +{adventure.visit.location.pays} Gold"
    return _giving_up(adventure, item, text, shop.Sell(adventure.id, item))


def _giving_up(adventure: Adventure, item: Holding, text: str, command: Command) -> Choice:
    """Returns a choice that costs an Item, with a warning if a gate would then stop him."""
    if _is_only_pass(adventure, item):
        text += " (your only pass)"
    return Choice(text, command, item.rule.text if item.rule else "")


def _is_only_pass(adventure: Adventure, item: Holding) -> bool:
    """Returns whether there is a gate that the hero can pass only while he has this item."""
    hero = adventure.visit.hero
    hero_without_item = hero.without(item)
    for entry in adventure.aid:
        for gate in effects_of(entry, Gate):
            if any(turns.passes(hero, gate)) and not any(turns.passes(hero_without_item, gate)):
                return True
    return False


def _fight_choices(adventure: Adventure) -> Iterator[Choice]:
    id = adventure.id
    bout = adventure.visit.bout
    assert bout is not None
    yield Choice("Face the blast" if bout.blast_due else f"Round {bout.rounds + 1}", Strike(id))
    yield Choice("Fight to the end", FightOn(id))
    tip = "If you settle rounds by the gamebook's own rule. Saves and extra Wounds still apply."
    for text, won in (("I won the round", True), ("I lost the round", False)):
        yield Choice(text, Strike(id, won), tip, possible=not bout.blast_due)


def _spell_choices(adventure: Adventure, library: Library) -> Iterator[Choice]:
    for spell in castable(adventure.visit):
        assert spell.rule is not None
        cast = Cast(adventure.id, spell)
        try:
            chance = _percent(chances.of_winning_with(adventure.visit, spell.rule, library))
            yield Choice(f"Cast {spell.name}: {chance} to win", cast, spell.rule.text)
        except RuleError as error:
            yield Choice(f"Cast {spell.name}", cast, str(error), possible=False)


def _ware_choice(adventure: Adventure, offer: Offer, rules: HouseRules) -> Choice:
    visit = adventure.visit
    price = shop.price_now(visit, offer, rules)
    reason = shop.why_not_buy(visit, offer, rules)
    held = (*visit.hero.items, *visit.hero.spells)
    owned = sum(1 for holding in held if holding.rule and holding.rule.ref == offer.ware)
    cost = f"{price} Gold" if price else "free"
    text = f"{offer.name}: {cost}"
    if owned:
        text += f" (have {owned})"
    buy = shop.Buy(adventure.id, offer)
    return Choice(text, buy, reason, possible=not reason, about=about(adventure, offer))


def _shop_footnote(adventure: Adventure) -> str:
    """Returns what the wares' own texts leave unsaid."""
    sentences = []
    wares = [adventure.entry(offer.ware) for offer in shop.offers(adventure)]
    if any(effects_of(ware, Mutate) for ware in wares if ware):
        sentences.append("To mutate is to roll for +1 to a stat, for one combat.")
    words = {gate.word for entry in adventure.aid for gate in effects_of(entry, Gate) if gate.word}
    sentences += [f'Any "{word}" Item passes the gate.' for word in sorted(words)]
    return " ".join(sentences)
