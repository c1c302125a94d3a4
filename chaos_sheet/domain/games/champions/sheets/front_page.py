"""What Champions of Chaos has to say on the campaign's front page."""

from collections.abc import Iterator

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.front_page.parts import GameFrontPage, Item
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate, Person
from chaos_sheet.domain.games.champions.fights.encounter import fight_of, party
from chaos_sheet.domain.games.champions.house_rules import house_rules
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.story.lines import StoryPart
from chaos_sheet.domain.games.champions.story.telling import told, told_line
from chaos_sheet.domain.phrases import capitalised, listed, number_word
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.domain.wfrp.fight.record import FOES

_NEAR = 2
"""A champion is near his fate if he is no more than so many gifts or attributes short of it."""
_NEAR_DAYS = 60
"""A Skeleton Champion is near his if he has no more than so many days left."""
_MOST_FOES_NAMED = 3


class ChampionsFrontPage(GameFrontPage):
    moves_between_games = True

    def under_way(self, campaign: Campaign) -> str:
        fight = fight_of(campaign)
        if not fight.combatants:
            return ""
        leaders = {}
        for combatant in fight.combatants:
            if combatant.side == FOES:
                *_, leader = campaign.with_owners(combatant.subject)
                leaders[leader.id] = leader.name
        names = list(leaders.values())
        if len(names) > _MOST_FOES_NAMED:
            names[_MOST_FOES_NAMED - 1 :] = ["others"]
        the_fight = f"A fight with {listed(names)}" if names else "A fight"
        if fight.round:
            return f"{the_fight} is under way, in round {fight.round}."
        return f"{the_fight} is set up."

    def near_fate(self, campaign: Campaign) -> list[Rule]:
        outlooks = []
        for champion in _champions(campaign):
            if outlook := _outlook(campaign, champion):
                distance, text = outlook
                outlooks.append((distance, Rule(champion.name, text, leads_to=champion.id)))
        outlooks.sort(key=lambda outlook: outlook[0])
        return [rule for _, rule in outlooks]

    def hooks(self, campaign: Campaign) -> list[Item]:
        items = []
        for champion in _champions(campaign):
            if not champion.can_be_rewarded:
                continue
            hook = told_line(campaign, champion, StoryPart.HOOK)
            if hook and hook.text:
                rule = Rule(champion.name, hook.text, leads_to=champion.id)
                items.append(Item(rule, key=hook.label or hook.text))
        return items

    def common_knowledge(self, campaign: Campaign) -> list[Rule]:
        rules = []
        for champion in _champions(campaign):
            if not any(line.public for line in champion.story.lines):
                continue
            public_lines = [line.text for line in told(campaign, champion).lines if line.public]
            rules.append(Rule(champion.name, " ".join(public_lines), leads_to=champion.id))
        return rules

    def party(self, campaign: Campaign) -> list[str]:
        return [character.id for character in party(campaign)]

    def players_fought(self, campaign: Campaign, battle: ChronicleEntry) -> bool:
        fighters = (campaign.subjects.get(id) for id in battle.mentioned)
        return any(
            isinstance(fighter, ChaosCharacter) and fighter.person is Person.PLAYER
            for fighter in fighters
        )

    def roll_places(self, count: int) -> Command:
        from chaos_sheet.domain.games.champions.world.places import RollPlaces

        return RollPlaces(count)


def _champions(campaign: Campaign) -> Iterator[ChaosCharacter]:
    """Yields the champions who follow nobody, living or not, unless the GM has retired them."""
    for subject in campaign.under(None):
        is_retired = campaign.tree_order.is_retired(subject.id)
        if isinstance(subject, ChaosCharacter) and subject.is_champion and not is_retired:
            yield subject


def _outlook(campaign: Campaign, champion: ChaosCharacter) -> tuple[int, str] | None:
    """Returns how many rewards he is from his fate and the same in words, or None if it is far."""
    state = champion.state
    if state.fate is Fate.SKELETON:
        days_left = (champion.fate_day or 0) + campaign.year - campaign.day
        crumbles = f"{titles.forecast(campaign, champion)}."
        return (0, crumbles) if days_left <= _NEAR_DAYS else None
    if not champion.can_be_rewarded:
        return None
    rules = house_rules(campaign)
    verdict = rules.verdict(state)
    if verdict is Fate.SPAWN:
        return 0, "Becomes Spawn at the next Eye of God."
    if verdict is Fate.DAEMON_PRINCE:
        return 0, "Becomes a Daemon Prince at the next Eye of God."
    shortfalls = (
        (rules.attributes_for_spawn - state.attributes, "attribute", "Spawn"),
        (rules.gifts_for_prince - state.gifts, "gift", "Daemon Prince"),
    )
    near = sorted(shortfall for shortfall in shortfalls if shortfall[0] <= _NEAR)
    if not near:
        return None
    phrases = []
    for number, thing, fate in near:
        things = thing if number == 1 else f"{thing}s"
        phrases.append(f"{number_word(number)} {things} short of {fate}")
    return near[0][0], f"{capitalised(', and '.join(phrases))}."
