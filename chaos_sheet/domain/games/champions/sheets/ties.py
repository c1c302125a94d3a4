"""Who he is to other champions."""

from collections.abc import Iterator

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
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
    for each in campaign.every(ChaosCharacter):
        if each.is_champion and each.present:
            elders = (each.state.sponsor, True), (each.state.succeeded, False)
            found += [
                Descent(e, each.id, kind) for e, kind in elders if e and e in campaign.subjects
            ]
    return found


def ties(campaign: Campaign, character: ChaosCharacter) -> Section | None:
    found = _ties(campaign, character) if character.is_champion else ()
    rules = tuple(
        Rule(name, campaign.get(id, ChaosCharacter).full_name, leads_to=id)
        for name, id in found
        if id in campaign.subjects
    )
    section = Section("ties", TIES, (RuleList(rules),), topic=TIES)
    return section if rules else None


def _ties(campaign: Campaign, character: ChaosCharacter) -> Iterator[tuple[str, str]]:
    for rival in sorted(character.rivals, key=lambda rival: not rival.arch_enemy):
        yield "Arch-enemy" if rival.arch_enemy else "Rival", rival.id
    state = character.state
    yield "Sponsor", state.sponsor or ""
    yield "Heir to", state.succeeded or ""
    # Only one who has lost his warband can have juniors, so few pay for the search.
    for descent in lineage(campaign) if state.fate or not campaign.under(character.id) else ():
        if descent.elder == character.id:
            yield "Sponsors" if descent.sponsored else "Succeeded by", descent.younger
