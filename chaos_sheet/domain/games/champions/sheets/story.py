"""A champion's story on his sheets."""

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.sheets import topics
from chaos_sheet.domain.games.champions.story.lines import CAPTIONS, StoryPart
from chaos_sheet.domain.games.champions.story.telling import told
from chaos_sheet.domain.sheets.blocks import Rule, RuleList, Section

_PLAYERS_CAPTIONS = CAPTIONS | {StoryPart.HOOK: "The talk of the inns"}


def texts(campaign: Campaign, champion: ChaosCharacter) -> dict[StoryPart, str]:
    """Returns the words of every part, with "" for one that he lacks."""
    written = {line.part: line.text for line in told(campaign, champion).lines}
    return {part: written.get(part, "") for part in StoryPart}


def for_the_gm(campaign: Campaign, champion: ChaosCharacter) -> Section | None:
    rules = []
    for line in told(campaign, champion).lines:
        caption = champion.pronouns.reword(CAPTIONS[line.part])
        rules.append(Rule(f"{caption} (known)" if line.public else caption, line.text))
    return _section(rules)


def for_the_players(campaign: Campaign, champion: ChaosCharacter) -> Section | None:
    return _section(
        [
            Rule(champion.pronouns.reword(_PLAYERS_CAPTIONS[line.part]), line.text)
            for line in told(campaign, champion).lines
            if line.public
        ]
    )


def _section(rules: list[Rule]) -> Section | None:
    written = tuple(rule for rule in rules if rule.text)
    if not written:
        return None
    return Section("story", topics.STORY, (RuleList(written, is_prose=True),), topic=topics.STORY)
