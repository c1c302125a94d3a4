"""A character's attacks as a sheet shows them."""

from attrs import frozen

from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.sheets.blocks import Figure
from chaos_sheet.domain.wfrp.attacks import Strike, shared_blows, strikes
from chaos_sheet.domain.wfrp.enums import AttackSkill, Blows
from chaos_sheet.domain.wfrp.state import CharacterState

COLUMNS = ("Attack", "Blows", "Hit", "Damage", "Notes")


@frozen
class AttackRow:
    """One line of the table of attacks."""

    strike: Strike
    blows: Figure
    usual_blows: int
    """How many blows it strikes in a round when he uses his first attack."""

    @property
    def hit(self) -> Figure:
        hit = self.strike.hit
        return Figure("auto") if hit is None else Figure(str(max(0, hit.total)), hit.why)

    @property
    def damage(self) -> Figure:
        damage = self.strike.damage
        if damage is None:
            return Figure("none")
        return Figure(f"D6{damage.total:+d}" if damage.total else "D6", damage.why)

    @property
    def notes(self) -> str:
        return "; ".join(self.strike.notes)

    @property
    def figures(self) -> tuple[Figure, ...]:
        return Figure(self.strike.name), self.blows, self.hit, self.damage, Figure(self.notes)


def attack_rows(state: CharacterState) -> list[AttackRow]:
    """Returns a row for each way that he can attack."""
    first, *others = available = strikes(state)
    shared = shared_blows(state, available)
    blows = shared + first.own_blows
    rows = [AttackRow(first, Figure(str(blows), "The blows that no other attack keeps"), blows)]
    for strike in others:
        free_blows = 1 if strike.blows is Blows.FREE else 0
        rows.append(AttackRow(strike, _blows(strike, shared), strike.own_blows + free_blows))
    return rows


def usual_round(rows: list[AttackRow]) -> str:
    """Returns a sentence that says how his blows divide, or "" if they all go to one attack."""
    parts = []
    for row in rows:
        if row.usual_blows:
            count = "a free blow" if row.strike.blows is Blows.FREE else row.usual_blows
            parts.append(f"{count} with {row.strike.name}")
    return f"Each round: {listed(parts)}." if len(parts) > 1 else ""


def lost_blows(rows: list[AttackRow]) -> str:
    """Returns a sentence on the attacks that have lost the blows that came with them, or ""."""
    names = [row.strike.name for row in rows[1:] if row.strike.has_lost_its_blows]
    return f"A has fallen too low to leave an extra blow for {listed(names)}." if names else ""


def _blows(strike: Strike, shared: int) -> Figure:
    """Returns how many blows an attack other than his first may strike."""
    if strike.own_blows:
        why = "It came with these blows, which count in A"
        if strike.is_main and shared:
            return Figure(f"+{strike.own_blows}, or {strike.own_blows + shared}", why)
        return Figure(f"+{strike.own_blows}", why)
    if strike.blows is Blows.FREE:
        return Figure("free", "One blow on top of A")
    if strike.blows is Blows.SPECIAL or strike.attack.skill is AttackSkill.AUTO:
        return Figure("special", "As its notes say")
    if not strike.is_melee:
        return Figure("shot", "In place of all blows, when not in melee")
    if not shared:
        return Figure("0", "No blows are left for it")
    count = shared if strike.is_main else 1
    return Figure(f"or {count}", "In place of so many blows of the first attack")
