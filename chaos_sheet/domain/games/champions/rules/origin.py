"""What the GM asks of a new character."""

from collections.abc import Mapping

from attrs import field, frozen

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.wfrp.enums import Experience, Location, Sex
from chaos_sheet.domain.wfrp.profile import Profile

MOST_FOLLOWERS = 999
"""The highest limit on followers that the GM can ask for."""


@frozen(kw_only=True)
class Origin:
    """A new character's background. Whatever is left out is rolled."""

    god: str | None = None
    """An id in the catalogue of gods."""
    creature: str = table_ids.HUMAN
    name: str = ""
    sex: Sex | None = None
    careers: tuple[str, ...] = ()
    """Careers that he must have: names from the catalogue, or any other words."""
    experience: Experience | None = Experience.VETERAN
    """With None, he has completed the `careers` and no others."""
    wizard_level: int | None = None
    """With None, he is a wizard only if his careers make him one."""
    profile: Profile | None = None
    """The profile of a retired player character, who has only the skills and trappings below."""
    skills: tuple[str, ...] = ()
    trappings: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    magic_points: int = 0
    traits: tuple[str, ...] = ()
    """The refs of traits that he has besides his creature's."""
    armour_of_trappings: Mapping[str, Mapping[Location, int]] = field(factory=dict)
    """The points that some of the `trappings` give, in place of the catalogue's."""
    armour: Mapping[Location, int] = field(factory=dict)
    """His total points on these locations, whatever his creature and trappings give."""
    armed: bool = True
    """False leaves out his career's trappings, for one whose kit the Retinue Table gives."""
    loner: bool = False
    max_followers: int | None = None
    sponsor: str | None = None
    """A Daemon Prince in the campaign, whose god he takes."""
