"""What a record sheet explains, so that it runs without the rules."""

import re
from collections.abc import Iterator, Sequence

from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.entries import Die, Shot
from chaos_sheet.domain.games.crusade.fighting import grenades_for
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.pools import RED, WHITE
from chaos_sheet.domain.games.crusade.sheets.roster import Fighter, shot_line
from chaos_sheet.domain.sheets.blocks import (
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
    Rule("Favor", f"After the game, {WHITE} for each pip, less the casualties, who all return."),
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
        f'An action for each who takes part, all within 12". Roll {RED} for each and for each Psy '
        "level, and add at least one unused pip. Each die at its highest stuns the psykers. "
        "Daemons arrive in their midst, and cost 1 less if their kind is there already.",
    ),
    Rule(
        "Possession",
        f"A model dies, and one daemon takes his place. Roll {RED} for each point of his Favor, "
        "less his hits taken. Pips may be added.",
    ),
)
_DAEMONS = Rule("Daemons", "Not living. They parry, graze W, take no marks and pick up no blips.")


def in_play(crusade: Crusade, has_daemons: bool) -> Section:
    band = crusade.band
    rules = [*_dice(crusade), *_IN_PLAY, *[_ALIGNING] * (band.standing.power is None)]
    rules += [*_SUMMONING * bool(band.known), *[_DAEMONS] * has_daemons]
    return Section("in-play", "In play", (RuleList(tuple(rules)),), topic="In play")


def glossary(fighters: Sequence[Fighter]) -> Section | None:
    rules = (rule for each in fighters for rules in each.lists.values() for rule in rules)
    once = {Rule(re.split(r" ×|: |, two-", rule.name)[0], rule.text) for rule in rules if rule.text}
    listed = tuple(sorted(once, key=lambda rule: rule.line.casefold()))
    return Section("rules", "Kit and powers", (RuleList(listed),)) if listed else None


def grenades(crusade: Crusade) -> Section | None:
    """Those that its ration can pay for."""
    rations = crusade.band.rations
    rules = []
    for each in (each for each in grenades_for(crusade) if each.ration <= rations):
        text = (
            f"{each.area}{'' if 'Blast' in each.area else ' area'}. " * bool(each.area) + each.text
        )
        line = shot_line(Shot(each.name, each.dice, each.graze, text=text))
        rules.append(Rule(f"{each.name} ({each.ration})", line))
    about = Paragraph(
        'An action for any champion or troop: 8" range, IFC. Rations are in brackets.'
    )
    blocks = about, RuleList(tuple(rules))
    return Section("grenades", "Grenades", blocks, topic="Grenades") if rules else None


def code_key(crusade: Crusade, sections: Sequence[Section]) -> Section | None:
    """Only the codes that these sections use."""
    words = " ".join(word for section in sections for word in _words(section))
    used = tuple(
        Rule(code.name + "*" * (code.source is Source.HOUSE), code.text)
        for code in crusade.aid
        if code.home == terms.CODES and _uses(words, code.name)
    )
    caveat = [Paragraph("* House: our reading of a code from the core rules.")]
    blocks: tuple[Block, ...] = (
        RuleList(used),
        *caveat * any(rule.name.endswith("*") for rule in used),
    )
    return Section("codes", "Codes", blocks, topic="Codes") if used else None


def _uses(words: str, code: str) -> bool:
    # "M 8" is a move, and "+2P" is +P.
    start = r"(?<!\w)" * code[:1].isalnum()
    return bool(
        re.search(start + re.escape(code).replace(r"\+", r"\+\d?") + r"s?(?!\w| \d)", words)
    )


def _words(section: Section) -> Iterator[str]:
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


def _dice(crusade: Crusade) -> Iterator[Rule]:
    shapes = {"red": RED, "white": WHITE}
    for die in (each for each in crusade.aid if isinstance(each, Die) and each.id in shapes):
        yield Rule(
            f"{shapes[die.id]} {die.name} die", f"{', '.join(map(str, die.faces.pools[0].values))}."
        )
