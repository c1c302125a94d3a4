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
from chaos_sheet.domain.games.citadel.enums import Stat
from chaos_sheet.domain.games.citadel.house_rules import HouseRules, house_rules
from chaos_sheet.domain.games.citadel.table_ids import SPELLS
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
from chaos_sheet.domain.words import count, times
from chaos_sheet.engine.tables import Row

LABELS = tuple(stat.title() for stat in Stat)
_RULES = (
    Rule("A round (house)", HOUSE_RULE),
    Rule("Falling", "At as many Wounds as Vitae."),
    Rule("Blasts", "Before the first round, the monster takes so many Wounds, and then you do."),
    Rule("Saves", "On 2D6, against a round's Wound. If it fails, any extra Wound lands too."),
    Rule("Spells", "Spent when cast, before the first round. One of a kind to a combat."),
)
_MUTATION_ENDS = "It ends with the combat; if losing Vitae would fell you, heal 1 first."


def listing(campaign: Campaign, id: str) -> Listing:
    """Returns the name, caption, colour and sigil under which a hero is listed."""
    adventure = campaign.get(id, Adventure)
    visit = adventure.visit
    state = {Phase.FALLEN: "fell in turn", Phase.AWAY: "away after turn"}.get(visit.phase, "turn")
    caption = f"Hero, {state} {visit.turn}" if visit.turn else "Hero, newly come"
    sigil = Sigil(adventure.seed, 8, len(visit.hero.items), adventure.portrait)
    return Listing(adventure.name, caption, visit.location.colour, sigil)


def describe(campaign: Campaign, id: str, use: SheetPurpose = SheetPurpose.SHEET) -> Sheet:
    """Returns a hero's sheet, with the sections that suit its purpose."""
    adventure = campaign.get(id, Adventure)
    listed = listing(campaign, id)
    visit = adventure.visit
    hero = adventure.visit.hero
    place = visit.location.outside if visit.phase is Phase.AWAY else visit.location.name
    state = "fallen at" if visit.phase is Phase.FALLEN else "at"
    subtitle = f"{hero.alignment.title()} {hero.calling}, {state} {place}"
    sheet = Sheet(listed.title, subtitle, listed.colour, listed.sigil, (), ())
    if use is SheetPurpose.PLAYERS:
        seen = _holdings_section("Seen with", (Holding(item.name) for item in hero.items), {})
        return evolve(sheet, sections=(*notes_of(adventure.public_notes, ""), seen))
    wounds = TickBoxes((Track("Wounds", visit.rating(Stat.VITAE), hero.wounds),))
    sections = [Section("profile", "", (_profile(visit),), wide=True)]
    if use is not SheetPurpose.STAT_BLOCK:
        sections.append(Section("boxes", "", (wounds,), wide=True, topic=BOXES))
    sections.append(_holdings_section("Items", hero.items, hero.barred))
    sections.append(_holdings_section("Spells", hero.spells, {}))
    if use in SheetPurpose.PAGES:
        prices = _prices(adventure, house_rules(campaign))
        sections += [_encounters(adventure), prices, _in_play(adventure)]
    if use is not SheetPurpose.STAT_BLOCK:
        sections += notes_of(adventure.public_notes, adventure.notes)
    return evolve(sheet, standing=_status_lines(visit), sections=tuple(sections))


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
        "items": [item.name for item in hero.items],
        "spells": [spell.name for spell in hero.spells],
        "location": visit.location.name,
        "turn": visit.turn,
        "phase": visit.phase.value,
        "prices": {offer.name: shop.own_price(hero, offer) for offer in shop.offers(adventure)},
        "public_notes": adventure.public_notes,
        "notes": adventure.notes,
    }


def traits(adventure: Adventure, monster: Monster) -> str:
    """Returns a monster's special rules and its prize, in words."""
    sentences = _in_words(adventure, monster)
    prizes = []
    if monster.gold:
        prizes.append(f"{monster.gold} Gold")
    if monster.prize:
        prizes.append(_name(adventure, monster.prize))
    if prizes:
        sentences.append(f"Prize: {' and '.join(prizes)}.")
    return " ".join(sentences)


def about(adventure: Adventure, offer: Offer) -> str:
    """Returns what an offer does: its own text, its healing, and its Item or Spell."""
    texts = [offer.text]
    if offer.heals:
        texts.append(f"Removes {count(offer.heals, 'Wound')}.")
    ware = adventure.entry(offer.ware)
    if isinstance(ware, Ware):
        if ware.home == SPELLS:
            texts.append("A Spell, for one use.")
        texts.append(ware.text or " ".join(_in_words(adventure, ware)))
    return " ".join(text for text in texts if text)


def _status_lines(visit: Visit) -> tuple[str, ...]:
    """Returns lines for the hero's temporary bonuses and for the monster that he is fighting."""
    boosts = []
    for stat in Stat:
        if bonuses := visit.bonuses(stat):
            boosts.append(f"+{len(bonuses)} {stat.title()}")
    lines = []
    if boosts:
        lines.append(f"Counted in, for now: {', '.join(boosts)}")
    if bout := visit.bout:
        lines.append(f"{bout.monster.name}: {bout.wounds} of {bout.rating(Stat.VITAE)} Wounds")
    return tuple(lines)


def _profile(visit: Visit) -> StatLine:
    figures = []
    for stat in Stat:
        bonuses = [f"{reason}: +1" for reason in visit.bonuses(stat)]
        breakdown = "\n".join([f"His own: {getattr(visit.hero, stat)}", *bonuses])
        figures.append(Figure(str(visit.rating(stat)), breakdown, changed=bool(bonuses)))
    figures.append(Figure(str(visit.hero.wounds)))
    figures.append(Figure(str(visit.hero.gold)))
    return StatLine((*LABELS, "Wounds", "Gold"), tuple(figures))


def _holdings_section(title: str, holdings: Iterable[Holding], barred: dict[str, str]) -> Section:
    """Returns a list of Items or Spells, with copies counted and barred Items marked."""
    counts = Counter((held.name, held.rule.text if held.rule else "") for held in holdings)
    rules = []
    for (name, text), copies in counts.items():
        description = f"Not to be used beside {barred[name]}." if name in barred else text
        rules.append(Rule(times(name, copies), description))
    if not rules:
        rules.append(Rule("None"))
    return Section(title, title, (RuleList(tuple(rules)),))


def _encounters(adventure: Adventure) -> Section:
    table_id = adventure.visit.location.encounters
    rows = []
    for entry in adventure.aid:
        if isinstance(entry, Row) and entry.home == table_id:
            rows.append(tuple(Figure(cell) for cell in _encounter_cells(adventure, entry)))
    grid = Grid(("Encounter", *LABELS, "What happens"), tuple(rows))
    return Section("encounters", "Encounters", (grid,), wide=True, topic="Encounters")


def _encounter_cells(adventure: Adventure, row: Row) -> Iterator[str]:
    """Yields an encounter's cells: its roll and name, any monster's stats, and what happens."""
    yield f"{row.roll} {row.name}"
    fight = next(iter(fx.effects_of(row, fx.Fight)), None)
    monster = adventure.entry(fight.ref) if fight else None
    if fight and isinstance(monster, Monster):
        yield from (str(getattr(monster, stat)) for stat in Stat)
        sentences = _in_words(adventure, row)
        position = row.effects.index(fight)
        parts = [*sentences[:position], f"{fx.combats(fight)}.", traits(adventure, monster)]
        if afterwards := sentences[position + 1 :]:
            parts += ["Then:", *afterwards]
        yield " ".join(part for part in parts if part)
    else:
        yield from [""] * len(Stat)
        yield " ".join(_in_words(adventure, row)) or row.text


def _prices(adventure: Adventure, switches: HouseRules) -> Section:
    hero = adventure.visit.hero
    location = adventure.visit.location
    rules = []
    for offer in shop.offers(adventure):
        price = shop.own_price(hero, offer)
        if price:
            cost = f"{price} Gold"
        elif not switches.free_once_a_turn:
            cost = "free"
        elif offer.price:
            cost = f"free once a turn, then {offer.price}"
        else:
            cost = "free once a turn"
        rules.append(Rule(f"{offer.name} ({cost})", about(adventure, offer)))
    if location.buys:
        rules.append(Rule("Selling", f'{location.pays} Gold for any "{location.buys}" Item.'))
    sold = {offer.ware for offer in shop.offers(adventure)}
    for entry in adventure.aid:
        if isinstance(entry, Ware) and entry.ref not in sold:
            rules.append(Rule(f"{entry.name} (a prize)", entry.text))
    return Section("prices", "Your prices", (RuleList(tuple(rules)),), topic="Prices")


def _in_play(adventure: Adventure) -> Section:
    """Returns a summary of the rules that the hero needs at this location."""
    location = adventure.visit.location
    hero = adventure.visit.hero
    rules = list(_RULES)
    if location.boosts and hero.is_of(location.favours):
        boosts = " and ".join(f"+1 {stat.title()}" for stat in location.boosts)
        rules.insert(0, Rule("Favoured here", f"{boosts} during each turn."))
    if mutation_tables := _mutation_tables(adventure):
        rules.extend(mutation_tables)
        rules.append(Rule("A mutation", _MUTATION_ENDS))
    return Section("in-play", "In play", (RuleList(tuple(rules)),), topic="In play")


def _mutation_tables(adventure: Adventure) -> list[Rule]:
    """Returns a rule that lists the rows of each table other than the encounters."""
    encounters_id = adventure.visit.location.encounters
    rows_by_table: dict[str, list[str]] = {}
    for entry in adventure.aid:
        if isinstance(entry, Row) and entry.home != encounters_id:
            result = entry.text.rstrip(".") or entry.name
            rows_by_table.setdefault(entry.home, []).append(f"{entry.roll}: {result}")
    rules = []
    for table_id, rows in sorted(rows_by_table.items(), reverse=True):
        # The adventure keeps only a table's rows, so the title is made from its id.
        file_name = table_id.partition("/")[2]
        title = file_name.replace("-", ", ", 1).capitalize()
        rules.append(Rule(title, f"{'; '.join(rows)}."))
    return rules


def _in_words(adventure: Adventure, entry: Monster | Row | Ware) -> list[str]:
    return [fx.in_words(effect, lambda ref: _name(adventure, ref)) for effect in entry.effects]


def _name(adventure: Adventure, ref: str) -> str:
    """Returns an entry's name, or its id if the adventure has no copy of it."""
    if entry := adventure.entry(ref):
        return entry.name
    return ref.rpartition("/")[2]
