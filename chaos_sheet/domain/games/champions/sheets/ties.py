"""Who he is to other champions."""

from collections.abc import Iterator

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import Character
from chaos_sheet.domain.games.champions.sheets.topics import TIES
from chaos_sheet.domain.sheets.blocks import Rule, RuleList, Section


@frozen
class Descent:
    elder: str
    younger: str
    sponsored: bool
    """Otherwise he succeeded him."""


def lineage(campaign: Campaign) -> list[Descent]:
    found = []
    for each in campaign.every(Character):
        if each.is_champion and each.present:
            elders = (each.standing.sponsor, True), (each.standing.succeeded, False)
            found += [
                Descent(e, each.id, kind) for e, kind in elders if e and e in campaign.subjects
            ]
    return found


def ties(campaign: Campaign, character: Character) -> Section | None:
    found = _ties(campaign, character) if character.is_champion else ()
    rules = tuple(
        Rule(name, campaign.get(id, Character).full_name, leads_to=id)
        for name, id in found
        if id in campaign.subjects
    )
    section = Section("ties", TIES, (RuleList(rules),), topic=TIES)
    return section if rules else None


def _ties(campaign: Campaign, character: Character) -> Iterator[tuple[str, str]]:
    for rival in sorted(character.rivals, key=lambda rival: not rival.arch_enemy):
        yield "Arch-enemy" if rival.arch_enemy else "Rival", rival.id
    standing = character.standing
    yield "Sponsor", standing.sponsor or ""
    yield "Heir to", standing.succeeded or ""
    # Only one who has lost his warband can have juniors, so few pay for the search.
    for descent in lineage(campaign) if standing.fate or not campaign.under(character.id) else ():
        if descent.elder == character.id:
            yield "Sponsors" if descent.sponsored else "Succeeded by", descent.younger
