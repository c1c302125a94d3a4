"""The reference sections of a record sheet, which let it be used without the rulebook."""

import re
from collections.abc import Iterator, Sequence

from chaos_sheet.domain.games.crusade import table_ids
from chaos_sheet.domain.games.crusade.entries import Die, Grenade, Shot
from chaos_sheet.domain.games.crusade.fighting import grenades_for
from chaos_sheet.domain.games.crusade.flaws import APPROVAL
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.sheets.roster import Fighter, shot_line
from chaos_sheet.domain.sheets.blocks import (
    RED_DIE,
    WHITE_DIE,
    Block,
    Grid,
    Paragraph,
    Roster,
    Rule,
    RuleList,
    Section,
    StatLine,
)
from chaos_sheet.engine.tables import Source

_IN_PLAY = (
    Rule(
        "Pips", "One for each hit on a foe; none for a stun. A controlled model's go to its master."
    ),
    Rule(
        "Favor", f"After the game, {WHITE_DIE} for each pip, less the casualties, who all return."
    ),
    Rule("Base melee", "All that Grapple and Flesh Storm roll. If not given, it is the Melee."),
    Rule("Volleys", "Three or more models with the same weapon may fire one."),
)
_ALIGNING = Rule(
    "Aligning",
    "Once Rise of Cult games begin: lose more than half the models, and pay 5 Favor for a mark. "
    "Hits on other warbands then earn double pips for that game.",
)
_SUMMONING = (
    Rule(
        "Summoning",
        f'An action for each who takes part, all within 12". Roll {RED_DIE} for each and for each '
        "Psy level, and add at least one unused pip. Each die at its highest stuns the psykers. "
        "Daemons arrive in their midst, and cost 1 less if their kind is there already.",
    ),
    Rule(
        "Possession",
        f"A model dies, and one daemon takes his place. Roll {RED_DIE} for each point of his "
        "Favor, less his hits taken. Pips may be added.",
    ),
)
_DAEMONS = Rule("Daemons", "Not living. They parry, graze W, take no marks and pick up no blips.")
_REPEATS = Rule("×2 after a name", "It is held twice, and the figures already count both.")


def in_play(crusade: Crusade, models: Sequence[Fighter], daemons: Sequence[Fighter]) -> Section:
    """Returns a summary of the rules that this warband needs during a game."""
    band = crusade.band
    rules = [*_dice_rules(crusade), *_IN_PLAY]
    if band.standing.power is None:
        rules.append(_ALIGNING)
    if band.known:
        rules.extend(_SUMMONING)
    if daemons:
        rules.append(_DAEMONS)
    if any(daemon.lists["Flaws"] for daemon in daemons):
        rules.append(Rule("Flaws", APPROVAL))
    if any(fighter.has_repeats for fighter in (*models, *daemons)):
        rules.append(_REPEATS)
    return Section("in-play", "In play", (RuleList(tuple(rules)),), topic="In play")


def glossary(fighters: Sequence[Fighter]) -> Section | None:
    """Returns the fighters' kit and powers, each explained once, or None if there are none."""
    distinct: set[Rule] = set()
    for fighter in fighters:
        for rules in fighter.lists.values():
            distinct.update(Rule(_plain_name(rule.name), rule.text) for rule in rules if rule.text)
    if not distinct:
        return None
    in_order = sorted(distinct, key=lambda rule: rule.line.casefold())
    return Section("rules", "Kit and powers", (RuleList(tuple(in_order)),))


def _plain_name(label: str) -> str:
    """Returns a label without its count, its daemon's name or ", two-handed"."""
    return re.split(r" ×|: |, two-", label)[0]


def grenades(crusade: Crusade) -> Section | None:
    """Returns the grenades that a warband has the rations for, or None if there are none."""
    rations = crusade.band.rations
    rules = [
        Rule(f"{grenade.name} ({grenade.ration})", grenade_line(grenade))
        for grenade in grenades_for(crusade)
        if grenade.ration <= rations
    ]
    if not rules:
        return None
    about = Paragraph(
        'An action for any champion or troop: 8" range, IFC. Rations are in brackets.'
    )
    return Section("grenades", "Grenades", (about, RuleList(tuple(rules))), topic="Grenades")


def grenade_line(grenade: Grenade) -> str:
    """Returns a grenade's dice, graze, area and text as one line."""
    if not grenade.area:
        text = grenade.text
    elif "Blast" in grenade.area:
        text = f"{grenade.area}. {grenade.text}"
    else:
        text = f"{grenade.area} area. {grenade.text}"
    return shot_line(Shot(grenade.name, grenade.dice, grenade.graze, text=text))


def code_key(crusade: Crusade, sections: Sequence[Section]) -> Section | None:
    """Returns a key to the codes that these sections use, or None if they use none."""
    all_text = " ".join(text for section in sections for text in _texts(section))
    rules = []
    for code in crusade.aid:
        if code.home == table_ids.CODES and _uses_code(all_text, code.name):
            name = f"{code.name}*" if code.source is Source.HOUSE else code.name
            rules.append(Rule(name, code.text))
    if not rules:
        return None
    blocks: list[Block] = [RuleList(tuple(rules))]
    if any(rule.name.endswith("*") for rule in rules):
        blocks.append(Paragraph("* House: our reading of a code from the core rules."))
    return Section("codes", "Codes", tuple(blocks), topic="Codes")


def _uses_code(text: str, code: str) -> bool:
    """Returns whether a code, or its plural, appears in the text as a word of its own."""
    start = r"(?<!\w)" if code[:1].isalnum() else ""
    # "+2P" is a use of the code +P.
    body = re.escape(code).replace(r"\+", r"\+\d?")
    # "M 8" is a move, not the code M.
    end = r"s?(?!\w| \d)"
    return bool(re.search(start + body + end, text))


def _texts(section: Section) -> Iterator[str]:
    """Yields each piece of a section's text that may contain a code."""
    for block in section.blocks:
        match block:
            case RuleList():
                yield from (rule.text for rule in block.rules)
            case Roster():
                for member in block.members:
                    yield from (figure.value for figure in member.figures)
                    yield from (fact.text for line in member.lines for fact in line)
            case StatLine():
                yield from (figure.value for figure in block.figures)
            case Paragraph():
                yield block.text
            case Grid():
                pass  # Names and sums, with no codes.


def _dice_rules(crusade: Crusade) -> Iterator[Rule]:
    """Yields a rule that lists the faces of the red die, and one for the white."""
    shapes = {"red": RED_DIE, "white": WHITE_DIE}
    for entry in crusade.aid:
        if isinstance(entry, Die) and entry.id in shapes:
            faces = ", ".join(map(str, entry.faces.pools[0].values))
            yield Rule(f"{shapes[entry.id]} {entry.name} die", f"{faces}.")
