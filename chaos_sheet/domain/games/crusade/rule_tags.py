"""Reading the tags by which a row affects conditions and base melee."""

from chaos_sheet.domain.games.crusade import table_ids
from chaos_sheet.domain.games.crusade.enums import Tag
from chaos_sheet.engine.tables import Entry

REMINDER_TAGS = (
    Tag.IGNORES_WOUNDS,
    Tag.WOUNDED_NOT_KILLED,
    Tag.NEVER_KNOCKED_OUT,
    Tag.HEALS_WHEN_A_TROOP_DIES,
    Tag.JAMS_ATTACKERS,
    Tag.WOUNDS_ITS_USER,
    Tag.STUNS_ITS_USER,
    Tag.MOVES_CONDITIONS,
    Tag.SPARES_THOSE_NEAR,
    Tag.STUN_REMINDER,
    Tag.REMINDER,
)
"""The tags of the rows whose text the tracker shows."""

_TAGS_OF_OLD_COPIES = {
    f"{table_ids.ADVANCES}/bloodlust": Tag.IGNORES_WOUNDS,
    f"{table_ids.ADVANCES}/deadly": Tag.BASE_MELEE,
    f"{table_ids.ADVANCES}/plague": Tag.REMINDER,
    f"{table_ids.ADVANCES}/stinger": Tag.REMINDER,
    f"{table_ids.ADVANCES}/torment": Tag.REMINDER,
    f"{table_ids.ADVANCES}/undead": Tag.NEVER_KNOCKED_OUT,
    f"{table_ids.EQUIPMENT}/servo-claw": Tag.BASE_MELEE,
    f"{table_ids.FLAWS}/insane": Tag.STUN_REMINDER,
    f"{table_ids.MARKS}/agony": Tag.REMINDER,
    f"{table_ids.MARKS}/bloodlust": Tag.BASE_MELEE,
    f"{table_ids.MARKS}/decay": Tag.WOUNDED_NOT_KILLED,
    f"{table_ids.MARKS}/frenzy": Tag.IGNORES_WOUNDS,
    f"{table_ids.MARKS}/plague": Tag.REMINDER,
    f"{table_ids.REWARDS}/daemonblade": Tag.WOUNDS_ITS_USER,
    f"{table_ids.REWARDS}/grim": Tag.HEALS_WHEN_A_TROOP_DIES,
    f"{table_ids.REWARDS}/jinx": Tag.JAMS_ATTACKERS,
    f"{table_ids.REWARDS}/strain": Tag.STUNS_ITS_USER,
    f"{table_ids.REWARDS}/transfusion": Tag.MOVES_CONDITIONS,
    f"{table_ids.VEHICLE_REWARDS}/dirge-caster": Tag.SPARES_THOSE_NEAR,
}
"""Campaigns and packs of format 1 hold these shipped rows without their tags."""


def has_tag(entry: Entry, tag: Tag) -> bool:
    """Returns whether a row has the tag, or is an older copy of a shipped row that has it."""
    return tag in entry.tags or _TAGS_OF_OLD_COPIES.get(entry.ref) is tag
