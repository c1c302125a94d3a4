"""The sections that only a players' copy has. No figure or secret may get into them."""

from collections.abc import Sequence

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Role
from chaos_sheet.domain.games.champions.sheets import looks, titles, topics
from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.domain.sheets.blocks import RETINUE, Paragraph, Rule, RuleList, Section
from chaos_sheet.domain.sheets.notes import on_one_line

_MOST_BATTLES = 5


def company(followers: Sequence[ChaosCharacter]) -> Section | None:
    """Returns how each follower looks and what is known of him, or None if there are none."""
    rules = tuple(
        _describe(follower) for follower in followers if follower.role is not Role.WERE_FORM
    )
    if not rules:
        return None
    return Section("company", "The company", (RuleList(rules),), topic=RETINUE)


def battles(campaign: Campaign, character: ChaosCharacter) -> Section | None:
    """Returns where he last fought and how it went, without any note or off-screen battle."""
    sentences = []
    for record in campaign.records:
        if record.off_screen:
            continue
        for side in record.sides:
            if character.id not in side.subjects or not record.place:
                continue
            if side.won:
                outcome = "Victorious"
            elif any(other.won for other in record.sides):
                outcome = "Beaten"
            else:
                outcome = "Fought to a standstill"
            sentences.append(f"{outcome} at {record.place}.")
    if not sentences:
        return None
    paragraph = Paragraph(" ".join(sentences[-_MOST_BATTLES:]))
    return Section("battles", "Rumours of war", (paragraph,), topic=topics.BATTLES)


def _describe(follower: ChaosCharacter) -> Rule:
    counted_name = titles.counted_name(follower)
    name = counted_name.removesuffix(f" ×{follower.state.count}")
    appearance = _without_name(looks.glimpse(follower), follower)
    public_notes = on_one_line(follower.public_notes).removesuffix(".")
    details = (Rule(public_notes, topic=topics.KNOWN),) if public_notes else ()
    return Rule(name, appearance, details)


def _without_name(glimpse: str, follower: ChaosCharacter) -> str:
    """Returns a glimpse without the words at its start, if they only repeat a pack's name."""
    count = follower.state.count
    kind = titles.species(follower, count)
    who, _, rest = glimpse.removesuffix(".").partition(", ")
    if follower.name.startswith(kind) and who.endswith(kind):
        return f"{capitalised(rest)}." if rest else ""
    return glimpse
