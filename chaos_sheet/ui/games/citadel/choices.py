"""What the player is told, and may do, at each pause."""

from collections.abc import Iterator
from functools import partial

from attrs import frozen

from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.citadel import chances, shop, terms, turns
from chaos_sheet.domain.games.citadel.effects import Gate, effects_of
from chaos_sheet.domain.games.citadel.entries import Location
from chaos_sheet.domain.games.citadel.fighting import Cast, FightOn, Strike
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
    text: str
    play: Command
    tip: str = ""
    possible: bool = True


@frozen
class Pause:
    title: str
    ways: list[Choice]
    """The first is the obvious one."""
    extras: list[Choice]
    """Spells, cures and wares."""


def pause_of(adventure: Adventure, library: Library) -> Pause:
    id = adventure.id
    visit = adventure.visit
    place = adventure.visit.location
    leave = Choice(f"Leave for {place.outside}", turns.EndTurn(id, stays=False))
    name = f"Turn {visit.turn}: {visit.encounter.name}" if visit.encounter else ""
    match visit.phase:
        case Phase.READY:
            take = Choice(f"Take turn {visit.turn + 1}", turns.TakeTurn(id))
            cures = [_cure(adventure, item) for item, _ in turns.cures(visit)]
            return Pause(place.name, [take, leave], cures)
        case Phase.TRIAL:
            trial = turns.trial_of(visit)
            chance = _percent(chances.of_passing(visit, trial) if trial else 0)
            ways = [Choice(f"Try: {chance}", turns.Answer(id, True))]
            return Pause(name, [*ways, Choice("Decline", turns.Answer(id, False))], [])
        case Phase.FIGHT:
            title = f"{name} · {_percent(chances.of_winning(visit))} to win"
            return Pause(title, list(_strokes(adventure)), list(_spells(adventure, library)))
        case Phase.SHOP:
            stay = Choice("Stay for another turn", turns.EndTurn(id, stays=True))
            return Pause(f"Turn {visit.turn}: the shop", [stay, leave], list(_wares(adventure)))
        case Phase.AWAY:
            listed = getattr(library.find(terms.LOCATIONS), "entries", ())
            others = (e for e in listed if isinstance(e, Location) and e.id != place.id)
            going = [Choice(f"Go to {each.name}", turns.Arrive(id, each)) for each in others]
            return Pause(
                place.outside, [Choice(f"Return to {place.name}", turns.Arrive(id, place))], going
            )
    deeds = f"{count(visit.slain, 'foe')} slain and {visit.hero.gold} Gold"
    return Pause(f"{adventure.name} fell in turn {visit.turn}, with {deeds}", [], [])


def _cure(adventure: Adventure, item: Holding) -> Choice:
    after = adventure.visit.hero.without(item)
    gates = (gate for entry in adventure.aid for gate in effects_of(entry, Gate))
    last = any(
        any(turns.passes(adventure.visit.hero, g)) > any(turns.passes(after, g)) for g in gates
    )
    text = f"Use {item.name}" + " (your only pass)" * last
    return Choice(text, turns.UseCure(adventure.id, item), item.rule.text if item.rule else "")


def _strokes(adventure: Adventure) -> Iterator[Choice]:
    id = adventure.id
    bout = adventure.visit.bout
    assert bout is not None
    yield Choice("Face the blast" if bout.blast_due else f"Round {bout.rounds + 1}", Strike(id))
    yield Choice("Fight to the end", FightOn(id))
    tip = "If you settle rounds by the gamebook's own rule. Saves and extra Wounds still apply."
    for text, won in (("I won the round", True), ("I lost the round", False)):
        yield Choice(text, Strike(id, won), tip, possible=not bout.blast_due)


def _spells(adventure: Adventure, library: Library) -> Iterator[Choice]:
    for spell in castable(adventure.visit):
        assert spell.rule is not None
        cast = Cast(adventure.id, spell)
        try:
            chance = _percent(chances.of_winning_with(adventure.visit, spell.rule, library))
            yield Choice(f"Cast {spell.name}: {chance} to win", cast, spell.rule.text)
        except RuleError as error:
            yield Choice(f"Cast {spell.name}", cast, str(error), possible=False)


def _wares(adventure: Adventure) -> Iterator[Choice]:
    id = adventure.id
    visit = adventure.visit
    for offer in shop.offers(adventure):
        price = shop.price_now(visit, offer)
        reason = shop.against_buying(visit, offer)
        held = (*visit.hero.items, *visit.hero.spells)
        owned = sum(bool(each.rule and each.rule.ref == offer.ware) for each in held)
        text = f"{offer.name}: {f'{price} Gold' if price else 'free'}" + f" (have {owned})" * bool(
            owned
        )
        yield Choice(
            text, shop.Buy(id, offer), f"{about(adventure, offer)} {reason}".strip(), not reason
        )
    for item in shop.saleable(visit):
        yield Choice(f"Sell {item.name}: +{visit.location.pays}", shop.Sell(id, item))
