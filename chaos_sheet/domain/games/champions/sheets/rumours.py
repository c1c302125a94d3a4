"""The sections that only a players' copy has. No figure or secret may get into them."""

from collections.abc import Sequence

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Role
from chaos_sheet.domain.games.champions.sheets import looks, titles, topics
from chaos_sheet.domain.sheets.blocks import RETINUE, Paragraph, Rule, RuleList, Section

_MOST_BATTLES = 5


def company(followers: Sequence[ChaosCharacter]) -> Section | None:
    rules = tuple(
        Rule(
            titles.counted_name(each).removesuffix(f" ×{each.state.count}"),
            _without_name(looks.glimpse(each), titles.counted_name(each)),
            tuple(Rule(line, topic=topics.KNOWN) for line in _known(each)),
        )
        for each in followers
        if each.role is not Role.WERE_FORM
    )
    blocks = (RuleList(rules),)
    section = Section("company", "The company", blocks, topic=RETINUE)
    return section if rules else None


def battles(campaign: Campaign, character: ChaosCharacter) -> Section | None:
    """Where he fought and how it went. What the GM wrote about it may be secret."""
    told = []
    for record in campaign.records:
        for side in record.sides:
            if character.id in side.subjects and record.place:
                lost = any(other.won for other in record.sides)
                how = "Victorious" if side.won else "Beaten" if lost else "Fought to a standstill"
                told.append(f"{how} at {record.place}.")
    blocks = (Paragraph(" ".join(told[-_MOST_BATTLES:])),)
    section = Section("battles", "Rumours of war", blocks, topic=topics.BATTLES)
    return section if told else None


def _known(follower: ChaosCharacter) -> list[str]:
    words = " ".join(follower.public_notes.split()).removesuffix(".")
    return [words] if words else []


def _without_name(glimpse: str, name: str) -> str:
    """A nameless pack's glimpse begins with what it is already called."""
    rest = glimpse.removeprefix(f"{name}, ") if glimpse != f"{name}." else ""
    return f"{rest[:1].upper()}{rest[1:]}"
