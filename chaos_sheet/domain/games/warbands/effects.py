"""The effects that this game's table rows can have, and their descriptions in words."""

import re
from collections.abc import Iterator

from attrs import field, frozen
from attrs.validators import min_len

from chaos_sheet.domain.adjustments.vocabulary import (
    AdjustingEffect,
    Adjustment,
    AdjustmentVocabulary,
    Mention,
)
from chaos_sheet.domain.games.warbands.enums import ProcedureName, Stat
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Effect

_ANY_STAT = "|".join(sorted(Stat, key=len, reverse=True))
_CHANGE = re.compile(rf"([+-]\d{{1,2}}) ?({_ANY_STAT}|(?:armour )?save)\b")
PROCEDURES = {
    ProcedureName.DAMNATION: "Tests against spawndom",
    ProcedureName.APOTHEOSIS: "Daemonhood, or a lesser favour",
    ProcedureName.REROLL: "A re-roll for the next game",
    ProcedureName.MAGIC_ITEM: "A magic item of any cost",
    ProcedureName.MOUNT: "A mount from his god",
}


@frozen(kw_only=True)
class Add(Effect):
    do = "add"
    about = "Add to a characteristic"
    stat: Stat
    amount: int = 1


@frozen(kw_only=True)
class AddOne(Effect):
    do = "add-one"
    about = "Add 1 to a characteristic of his choice"
    stats: tuple[Stat, ...] = field(validator=min_len(1))


@frozen(kw_only=True)
class Save(Effect):
    do = "save"
    about = "Better the armour save"
    amount: int = 1


@frozen(kw_only=True)
class Ward(Effect):
    """A ward save. An amount of 1 is a 6+, 2 is a 5+, and so on."""

    do = "ward"
    about = "Give a ward save"
    amount: int = 1
    stacks: bool = False


@frozen(kw_only=True)
class RunProcedure(Effect):
    do = "procedure"
    about = "Follow one of the game's own rules"
    name: ProcedureName


EFFECTS = (Add, AddOne, Save, Ward, RollOn, RunProcedure)


def sentence(effect: Effect, library: Library) -> str:
    """Returns a sentence that describes the effect."""
    match effect:
        case Add():
            return f"{effect.amount:+d} {effect.stat}."
        case AddOne():
            return f"+1 {' or '.join(effect.stats)}."
        case Save():
            return f"{effect.amount:+d} armour save."
        case Ward():
            ward = f"A {7 - effect.amount}+ ward"
            if effect.stacks:
                return f"{ward}, or {effect.amount:+d} to the ward that he has."
            return f"{ward}."
        case RollOn():
            table = library.find(effect.table)
            return f"Roll on {table.name if table else effect.table}."
        case RunProcedure():
            return f"{PROCEDURES[effect.name]}."
    return f"{effect.about}."


def _mentions(text: str) -> Iterator[Mention]:
    """Yields each change that the text mentions, such as "+1 WS" or "+1 armour save"."""
    for match in _CHANGE.finditer(text):
        figure = "save" if "save" in match[2] else match[2]
        yield Mention(Adjustment(figure, int(match[1])), match.span(), match.span(1))


ADJUSTMENTS = AdjustmentVocabulary(
    _mentions,
    [
        *(AdjustingEffect(stat.value, Add, "amount", {"stat": stat}) for stat in Stat),
        AdjustingEffect("save", Save, "amount"),
    ],
)
