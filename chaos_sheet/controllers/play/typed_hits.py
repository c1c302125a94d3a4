"""Hits as the GM types them: "H7" is 7 to the head, "W3" loses 3 W and "W+3" regains them."""

import re
from collections.abc import Callable

from attrs import frozen

from chaos_sheet.domain.wfrp.enums import Location
from chaos_sheet.domain.wfrp.fight.actions import LoseWounds, TakeHit
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.table_fight import TableFight
from chaos_sheet.errors import UserError

_LOCATIONS = {location[0].upper(): location for location in Location}
HIT_KEYS: dict[str, str] = {**_LOCATIONS, "W": "straight off W"}
_HIT = re.compile(r"\s*([HABLW])\s*([+-]?)\s*([0-9]{0,4})(.*)", re.IGNORECASE | re.DOTALL)


@frozen
class TypedHit:
    """A hit, perhaps only half typed."""

    location: Location | None
    """None for W that are lost or regained whatever his T and armour."""
    amount: int | None
    heals: bool
    dice: str
    """Whatever follows: the dice for a critical."""

    def words(self, victim: Model) -> str:
        amount = "…" if self.amount is None else self.amount
        if self.location:
            return f"{victim.name} takes {amount} to the {self.location}, less T and armour."
        return f"{victim.name} {'regains' if self.heals else 'loses'} {amount} W."

    def action(self, victim: Model) -> Callable[[TableFight], None]:
        if self.amount is None:
            return _refuse
        if self.location:
            return TakeHit(victim.number, self.location, self.amount)
        return LoseWounds(victim.number, -self.amount if self.heals else self.amount)


def read_hit(typed: str) -> TypedHit | None:
    """Returns the hit, or None if the text does not begin with the letter of one."""
    match = _HIT.fullmatch(typed)
    if match is None:
        return None
    letter, sign, digits, rest = match.groups()
    amount = int(digits) if digits else None
    return TypedHit(_LOCATIONS.get(letter.upper()), amount, sign == "+", rest)


def _refuse(_table: TableFight) -> None:
    raise UserError("Type a number after the letter, such as H7.")
