"""A story in words that are true of the champion as he now is."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from chaos_sheet.domain.campaign import SPONSOR, Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.slots import filled, slots_in
from chaos_sheet.domain.games.champions.story.facts import Facts
from chaos_sheet.domain.games.champions.story.lines import RolledRow, Story, StoryLine, StoryPart
from chaos_sheet.domain.games.champions.story.templates import GENERAL_WORDS, HOOK_SLOTS, Slot

PARTS_OF_SPAWN = frozenset({StoryPart.MOTIVE, StoryPart.TREASURE})
"""The lines that are still told of a champion who has become Spawn."""


def told(campaign: Campaign, champion: ChaosCharacter) -> Story:
    """Returns his story with the `text` of each line up to date."""
    if not champion.story.lines:
        return champion.story
    return up_to_date(champion.story, Facts(campaign, champion))


def told_line(campaign: Campaign, champion: ChaosCharacter, part: StoryPart) -> StoryLine | None:
    """Returns one line of `told`, without working out what only the other lines ask about him."""
    line = champion.story.line(part)
    if line is None:
        return None
    return _line_up_to_date(line, champion.story, Facts(campaign, champion))


def searched_story(campaign: Campaign, champion: ChaosCharacter) -> list[str]:
    """Returns the words of each line of `told`."""
    if not champion.story.lines:
        return []
    # Copies, so that searching everyone does not leave everyone's state cached in memory.
    subjects = {member.id: evolve(member) for member in campaign.family(champion.id)}
    for tie in champion.ties:
        if tie.role == SPONSOR and tie.id in campaign.subjects:
            subjects[tie.id] = campaign.subjects[tie.id]
    warband = Campaign(subjects=subjects)
    story = told(warband, warband.get(champion.id, ChaosCharacter))
    return [line.text for line in story.lines]


def up_to_date(story: Story, facts: Facts) -> Story:
    return Story(tuple(_line_up_to_date(line, story, facts) for line in story.lines))


def _line_up_to_date(line: StoryLine, story: Story, facts: Facts) -> StoryLine:
    is_spawn = facts.champion.state.fate is Fate.SPAWN
    if is_spawn and line.sentences and not line.locked:
        return evolve(line, text=_of_spawn(line, story, facts))
    if _follows_the_sheet(line):
        return evolve(line, text=" ".join(_sentences(line, story, facts)))
    return line


def _of_spawn(line: StoryLine, story: Story, facts: Facts) -> str:
    """Returns what still holds of a line. Later sentences tell of habits, which need a mind."""
    return next(_sentences(line, story, facts), "") if line.part in PARTS_OF_SPAWN else ""


def _fits(sentence: RolledRow, facts: Facts) -> bool:
    """Returns whether he meets a sentence's needs, and has all that it names."""
    slots = slots_in(sentence.text) - HOOK_SLOTS
    return all(map(facts.meets, sentence.needs)) and all(map(facts.words_for, slots))


def _follows_the_sheet(line: StoryLine) -> bool:
    """Returns whether a line may change. Even a locked hook follows a new scheme or lair."""
    if line.locked:
        return any(slots_in(sentence.text) & HOOK_SLOTS for sentence in line.sentences)
    return bool(line.sentences)


def _sentences(line: StoryLine, story: Story, facts: Facts) -> Iterator[str]:
    is_wanted = True
    for sentence in line.sentences:
        is_wanted = is_wanted or not sentence.is_reserve
        if is_wanted and _fits(sentence, facts):
            is_wanted = False
            text = facts.champion.pronouns.reword(sentence.text)
            yield filled(text, partial(_words_for, story, facts))


def _words_for(story: Story, facts: Facts, slot: str) -> str:
    if slot not in HOOK_SLOTS:
        return facts.words_for(slot)
    named = story.line(StoryPart(slot))
    words = named.label if named and named.label else GENERAL_WORDS[Slot(slot)]
    return facts.champion.pronouns.reword(words)
