"""A champion's ties to others and to the world: rivals, sponsors, heirs, grudges and places."""

from collections.abc import Iterable, Iterator

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.games.champions.character import SCHEME_STAGES, ChaosCharacter
from chaos_sheet.domain.games.champions.sheets.topics import TIES
from chaos_sheet.domain.games.champions.world.grudges import open_grudges
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.sheets.blocks import Rule, RuleList, Section


@frozen
class Descent:
    """A link from a champion to one whom he sponsors or who succeeded him, by their ids."""

    elder: str
    younger: str
    sponsored: bool
    """True if the elder sponsors the younger, and False if the younger is his heir."""


def lineage(campaign: Campaign) -> list[Descent]:
    """Returns every sponsorship and succession of the campaign's present champions."""
    return _descents(campaign, campaign.subjects.values())


def _descents(campaign: Campaign, juniors: Iterable[Subject]) -> list[Descent]:
    descents = []
    for character in juniors:
        if not (isinstance(character, ChaosCharacter) and character.is_champion):
            continue
        if not character.present:
            continue
        sponsor = character.state.sponsor
        if sponsor and sponsor in campaign.subjects:
            descents.append(Descent(sponsor, character.id, sponsored=True))
        forerunner = character.state.succeeded
        if forerunner and forerunner in campaign.subjects:
            descents.append(Descent(forerunner, character.id, sponsored=False))
    return descents


def ties(campaign: Campaign, character: ChaosCharacter) -> Section | None:
    """Returns the section that links to a champion's rivals and kin, if he has any."""
    if not (character.is_champion or character.is_person):
        return None
    rules = []
    for label, other_id in _ties(campaign, character):
        if other_id in campaign.subjects:
            other = campaign.get(other_id, ChaosCharacter)
            rules.append(Rule(label, other.full_name, leads_to=other_id))
    in_the_world = [*_grudges(campaign, character), *_standing(campaign, character)]
    if not rules and not in_the_world:
        return None
    title = "In the world" if in_the_world else TIES
    return Section("ties", title, (RuleList((*rules, *in_the_world)),), topic=TIES)


def _standing(campaign: Campaign, character: ChaosCharacter) -> Iterator[Rule]:
    """Yields his places, how far his scheme has got, and whether he is pinned."""
    if places := campaign.world.held_by(character.id):
        yield Rule("Holds", f"{listed([place.title for place in places])}.")
    if not character.can_be_rewarded:
        return
    if character.scheme_stage == SCHEME_STAGES:
        yield Rule("Scheme", "Achieved.")
    elif character.scheme_stage:
        yield Rule("Scheme", f"{character.scheme_stage} of {SCHEME_STAGES} stages done.")
    if character.pinned:
        yield Rule("Pinned", "Meets no fate off the screen.")


def _grudges(campaign: Campaign, character: ChaosCharacter) -> Iterator[Rule]:
    """Yields a line for each wrong, which names all whom he blames for it."""
    enemies_by_reason: dict[str, list[ChaosCharacter]] = {}
    for grudge in open_grudges(campaign, character):
        enemy = campaign.get(grudge.against, ChaosCharacter)
        enemies_by_reason.setdefault(grudge.reason, []).append(enemy)
    for reason, enemies in enemies_by_reason.items():
        names = listed([enemy.full_name for enemy in enemies])
        only_enemy = enemies[0].id if len(enemies) == 1 else ""
        yield Rule("Grudge", f"{names}, for {reason}.", leads_to=only_enemy)


def _ties(campaign: Campaign, character: ChaosCharacter) -> Iterator[tuple[str, str]]:
    """Yields a label and an id for each tie. The id may be empty, or no longer in the campaign."""
    for rival in sorted(character.rivals, key=lambda rival: not rival.arch_enemy):
        label = "Arch-enemy" if rival.arch_enemy else "Rival"
        yield label, rival.id
    state = character.state
    yield "Sponsor", state.sponsor or ""
    yield "Heir to", state.succeeded or ""
    juniors = sorted(campaign.tied_to(character.id), key=lambda junior: junior.steps[0].seq)
    for descent in _descents(campaign, juniors):
        if descent.elder == character.id:
            label = "Sponsors" if descent.sponsored else "Succeeded by"
            yield label, descent.younger
