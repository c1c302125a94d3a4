"""The careers that a character has behind him, and what they add to his profile."""

from collections.abc import Mapping, Sequence

from attrs import field, frozen

from chaos_sheet.domain.phrases import with_article
from chaos_sheet.domain.wfrp import table_ids
from chaos_sheet.domain.wfrp.effects import Armour, Attack
from chaos_sheet.domain.wfrp.entries import Career
from chaos_sheet.domain.wfrp.enums import Location, Sex, Tag
from chaos_sheet.domain.wfrp.profile import CAPS, Profile, Stat
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry


@frozen
class FormerCareer:
    """A career as one character followed it. Each of a wizard's levels is one."""

    name: str
    advances: Mapping[Stat, int] = field(factory=dict)
    """Empty if he did not complete it."""
    level: int = 0
    womans_name: str = ""

    @property
    def full_name(self) -> str:
        return f"{self.name}, level {self.level}" if self.level > 1 else self.name

    def title(self, sex: Sex) -> str:
        """Returns what someone in this career is called."""
        name = self.womans_name if sex is Sex.FEMALE and self.womans_name else self.name
        return f"level {self.level} {name}" if self.level > 1 else name


def best_advance(careers: Sequence[FormerCareer], stat: Stat) -> tuple[int, str]:
    """Returns the best advance in a characteristic, and the first career to give it.

    Advance schemes do not add up.
    """
    advances = [(career.advances.get(stat, 0), career.full_name) for career in careers]
    return max(advances, key=lambda advance: advance[0], default=(0, ""))


def with_advances(rolled: Profile, careers: Sequence[FormerCareer]) -> dict[Stat, int]:
    """Returns a profile with the careers' advances, which stop at 10 for S and T, and at 100."""
    profile = {}
    for stat, value in rolled.items():
        advance = max([career.advances.get(stat, 0) for career in careers], default=0)
        highest = max(value, CAPS.get(stat, value + advance))
        profile[stat] = min(value + advance, highest)
    return profile


def told(careers: Sequence[FormerCareer], sex: Sex) -> str:
    """Returns the careers in words, such as "Mercenary, then a Judicial Champion"."""
    top_level = max((career.level for career in careers), default=0)
    first, *later = [career.title(sex) for career in careers if career.level in (0, top_level)]
    return ", then ".join([first, *map(with_article, later)])


def kit_of(careers: Sequence[Career], library: Library) -> list[Entry]:
    """Returns the trappings of the last career, and the earlier ones that those do not replace."""
    kit: dict[str, Entry] = {}
    for career in reversed(careers):
        uses_met = {use for trapping in kit.values() for use in _uses(trapping)}
        for trapping_id in career.trappings:
            trapping = library.entry(f"{table_ids.TRAPPINGS}/{trapping_id}", Entry)
            if not uses_met or uses_met.isdisjoint(_uses(trapping)):
                kit[trapping_id] = trapping
    return list(kit.values())


def _uses(trapping: Entry) -> set[str]:
    """Returns what a trapping is for: a way to attack, a shield, or the locations it covers."""
    if Tag.SHIELD in trapping.tags:
        return {Tag.SHIELD}
    uses: set[str] = {Location.BODY} if Tag.LEATHER in trapping.tags else set()
    for effect in trapping.effects:
        if isinstance(effect, Attack):
            uses.add(effect.skill)
        elif isinstance(effect, Armour):
            uses.update(effect.locations)
    return uses
