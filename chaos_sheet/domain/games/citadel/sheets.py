"""The hero sheet, with the encounters and his prices; and a hero as JSON."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.games.citadel import effects as fx
from chaos_sheet.domain.games.citadel import shop
from chaos_sheet.domain.games.citadel.combat import HOUSE_RULE
from chaos_sheet.domain.games.citadel.entries import Monster, Offer, Ware
from chaos_sheet.domain.games.citadel.terms import Stat
from chaos_sheet.domain.games.citadel.visit import Adventure, Holding, Phase, Visit
from chaos_sheet.domain.sheets.blocks import (
    BOXES,
    Figure,
    Grid,
    Rule,
    RuleList,
    Section,
    Sheet,
    SheetPurpose,
    StatLine,
    TickBoxes,
    Track,
    notes_of,
)
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.domain.words import times
from chaos_sheet.engine.tables import Row

LABELS = tuple(stat.title() for stat in Stat)
_RULES = (
    Rule("A round (house)", HOUSE_RULE),
    Rule("Falling", "At as many Wounds as Vitae."),
    Rule("Blasts", "Before the first round, the monster takes so many Wounds, and then you do."),
    Rule("Saves", "On 2D6, against a round's Wound. If it fails, any extra Wound lands too."),
    Rule("Spells", "Spent when cast, before the first round. One of a kind to a combat."),
)
_FADING = "It ends with the combat; if losing Vitae would fell you, heal 1 first."


def listing(campaign: Campaign, id: str) -> Listing:
    adventure = campaign.get(id, Adventure)
    visit = adventure.visit
    state = {Phase.FALLEN: "fell in turn", Phase.AWAY: "away after turn"}.get(visit.phase, "turn")
    caption = f"Hero, {state} {visit.turn}" if visit.turn else "Hero, newly come"
    sigil = Sigil(adventure.seed, 8, len(visit.hero.items), adventure.portrait)
    return Listing(adventure.name, caption, visit.location.colour, sigil)


def describe(campaign: Campaign, id: str, use: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
    adventure = campaign.get(id, Adventure)
    listed = listing(campaign, id)
    visit = adventure.visit
    hero = adventure.visit.hero
    place = visit.location.outside if visit.phase is Phase.AWAY else visit.location.name
    state = "fallen at" if visit.phase is Phase.FALLEN else "at"
    subtitle = f"{hero.alignment.title()} {hero.calling}, {state} {place}"
    sheet = Sheet(listed.title, subtitle, listed.colour, listed.sigil, (), ())
    if use is SheetPurpose.PLAYERS:
        seen = _held("Seen with", (Holding(item.name) for item in hero.items), {})
        return evolve(sheet, sections=(*notes_of(adventure.public_notes, ""), seen))
    wounds = TickBoxes((Track("Wounds", visit.rating(Stat.VITAE), hero.wounds),))
    sections = [Section("profile", "", (_profile(visit),), wide=True)]
    if use is not SheetPurpose.STAT_BLOCK:
        sections.append(Section("boxes", "", (wounds,), wide=True, topic=BOXES))
    sections += _held("Items", hero.items, hero.barred), _held("Spells", hero.spells, {})
    if use in SheetPurpose.PAGES:
        sections += _encounters(adventure), _prices(adventure), _in_play(adventure)
    if use is not SheetPurpose.STAT_BLOCK:
        sections += notes_of(adventure.public_notes, adventure.notes)
    boosts = ", ".join(f"+{len(b)} {s.title()}" for s in Stat if (b := visit.bonuses(s)))
    standing = (f"Counted in, for now: {boosts}",) * bool(boosts)
    if bout := visit.bout:
        standing += (f"{bout.monster.name}: {bout.wounds} of {bout.rating(Stat.VITAE)} Wounds",)
    return evolve(sheet, standing=standing, sections=tuple(sections))


def export(campaign: Campaign, id: str) -> dict[str, Any]:
    adventure = campaign.get(id, Adventure)
    visit = adventure.visit
    hero = adventure.visit.hero
    return {
        "name": adventure.name,
        "class": hero.calling,
        "alignment": hero.alignment.value,
        "profile": {stat.title(): getattr(hero, stat) for stat in Stat},
        "wounds": hero.wounds,
        "gold": hero.gold,
        "items": [each.name for each in hero.items],
        "spells": [each.name for each in hero.spells],
        "location": visit.location.name,
        "turn": visit.turn,
        "phase": visit.phase.value,
        "prices": {each.name: shop.own_price(hero, each) for each in shop.offers(adventure)},
        "public_notes": adventure.public_notes,
        "notes": adventure.notes,
    }


def traits(adventure: Adventure, monster: Monster) -> str:
    prizes = [f"{monster.gold} Gold"] * bool(monster.gold)
    prizes += [_name(adventure, monster.prize)] if monster.prize else []
    won = [f"Prize: {' and '.join(prizes)}."] * bool(prizes)
    return " ".join([*_in_words(adventure, monster), *won])


def about(adventure: Adventure, offer: Offer) -> str:
    ware = adventure.entry(offer.ware)
    return " ".join(filter(None, (offer.text, ware.text if ware else "")))


def _profile(visit: Visit) -> StatLine:
    def figure(stat: Stat) -> Figure:
        bonuses = [f"{why}: +1" for why in visit.bonuses(stat)]
        why = "\n".join([f"His own: {getattr(visit.hero, stat)}", *bonuses])
        return Figure(str(visit.rating(stat)), why, changed=bool(bonuses))

    purse = Figure(str(visit.hero.wounds)), Figure(str(visit.hero.gold))
    return StatLine((*LABELS, "Wounds", "Gold"), (*map(figure, Stat), *purse))


def _held(title: str, held: Iterable[Holding], barred: dict[str, str]) -> Section:
    rules = []
    for (name, text), n in Counter((e.name, e.rule.text if e.rule else "") for e in held).items():
        said = f"Not to be used beside {barred[name]}." if name in barred else text
        rules.append(Rule(times(name, n), said))
    return Section(title, title, (RuleList(tuple(rules) or (Rule("None"),)),))


def _encounters(adventure: Adventure) -> Section:
    home = adventure.visit.location.encounters
    rows = (each for each in adventure.aid if isinstance(each, Row) and each.home == home)
    columns = "Encounter", *LABELS, "What happens"
    grid = Grid(columns, tuple(tuple(map(Figure, _encounter(adventure, row))) for row in rows))
    return Section("encounters", "Encounters", (grid,), wide=True, topic="Encounters")


def _encounter(adventure: Adventure, row: Row) -> Iterator[str]:
    yield f"{row.roll} {row.name}"
    fight = next(iter(fx.effects_of(row, fx.Fight)), None)
    monster = adventure.entry(fight.ref) if fight else None
    if fight and isinstance(monster, Monster):
        yield from (str(getattr(monster, stat)) for stat in Stat)
        before = _in_words(adventure, evolve(row, effects=row.effects[: row.effects.index(fight)]))
        yield " ".join([*before, f"{fx.combats(fight)}.", traits(adventure, monster)])
    else:
        yield from [""] * len(Stat)
        yield " ".join(_in_words(adventure, row)) or row.text


def _prices(adventure: Adventure) -> Section:
    hero = adventure.visit.hero
    location = adventure.visit.location
    rules = []
    for offer in shop.offers(adventure):
        price = shop.own_price(hero, offer)
        cost = (
            f"{price} Gold"
            if price
            else "free once a turn" + f", then {offer.price}" * bool(offer.price)
        )
        rules.append(Rule(f"{offer.name} ({cost})", about(adventure, offer)))
    if location.buys:
        rules.append(Rule("Selling", f'{location.pays} Gold for any "{location.buys}" Item.'))
    sold = {offer.ware for offer in shop.offers(adventure)}
    prizes = (each for each in adventure.aid if isinstance(each, Ware) and each.ref not in sold)
    rules += (Rule(f"{each.name} (a prize)", each.text) for each in prizes)
    return Section("prices", "Your prices", (RuleList(tuple(rules)),), topic="Prices")


def _in_play(adventure: Adventure) -> Section:
    location = adventure.visit.location
    hero = adventure.visit.hero
    rules = list(_RULES)
    if location.boosts and hero.is_of(location.favours):
        boosts = " and ".join(f"+1 {stat.title()}" for stat in location.boosts)
        rules.insert(0, Rule("Favoured here", f"{boosts} during each turn."))
    tables: dict[str, list[str]] = {}
    for row in (e for e in adventure.aid if isinstance(e, Row) and e.home != location.encounters):
        tables.setdefault(row.home, []).append(f"{row.roll}: {row.text.rstrip('.') or row.name}")
    for home, rows in sorted(tables.items(), reverse=True):
        rules.append(
            Rule(home.partition("/")[2].replace("-", ", ", 1).capitalize(), f"{'; '.join(rows)}.")
        )
    rules += [Rule("A mutation", _FADING)] * bool(tables)
    return Section("in-play", "In play", (RuleList(tuple(rules)),), topic="In play")


def _in_words(adventure: Adventure, entry: Monster | Row) -> list[str]:
    return [fx.in_words(effect, lambda ref: _name(adventure, ref)) for effect in entry.effects]


def _name(adventure: Adventure, ref: str) -> str:
    return entry.name if (entry := adventure.entry(ref)) else ref.rpartition("/")[2]
