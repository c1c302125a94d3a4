"""Commands that roll and change a champion's story. None of them adds to his history."""

from collections.abc import Collection, Iterable
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.story.facts import Facts
from chaos_sheet.domain.games.champions.story.lines import Story, StoryLine, StoryPart
from chaos_sheet.domain.games.champions.story.rolling import roll_story
from chaos_sheet.domain.games.champions.story.telling import PARTS_OF_SPAWN, told, up_to_date
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Seed
from chaos_sheet.errors import UserError

EVERY_PART = tuple(StoryPart)


@frozen
class RollStory:
    """A command that rolls those of the `parts` of a champion's story that are not locked."""

    id: str
    parts: Collection[StoryPart] = EVERY_PART

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = CharacterWriter.of(draft, RULEBOOK, self.id)
        if writer.state.fate is Fate.SPAWN and PARTS_OF_SPAWN.isdisjoint(self.parts):
            raise UserError(
                "A Chaos Spawn is mindless. Only why it turned and what it carries are rolled, "
                "but you may type any line."
            )
        seed = yield from ask(Seed("A story"))
        _roll(writer, self.parts, Random(seed), ())
        return self.id


def why_no_story(_campaign: Campaign, character: ChaosCharacter) -> str:
    """Returns why no story can be rolled for a character, or "" if one can."""
    if not character.is_champion:
        return "Only a champion has a story."
    locked_parts = {line.part for line in character.story.lines if line.locked}
    return "Every line of the story is locked." if locked_parts == set(StoryPart) else ""


def give_first_story(writer: CharacterWriter, other_stories: Iterable[Story] = ()) -> None:
    """Gives a new champion his story. It comes from his seed, and so changes no other roll."""
    _roll(writer, EVERY_PART, Random(f"story {writer.character.seed}"), other_stories)


def typed_over(campaign: Campaign, champion: ChaosCharacter, part: StoryPart, text: str) -> Story:
    """Returns his story with the GM's own words for one line, which lock it unless it is empty."""
    is_public = champion.story.line_or_blank(part).public
    new = StoryLine(part=part, text=text, locked=bool(text.strip()), public=is_public)
    return up_to_date(champion.story.with_line(new), Facts(campaign, champion))


def with_lock(campaign: Campaign, champion: ChaosCharacter, part: StoryPart, locked: bool) -> Story:
    """Returns his story with a line locked as it now reads, or unlocked."""
    story = told(campaign, champion)
    return story.with_line(evolve(story.line_or_blank(part), locked=locked))


def with_secrecy(champion: ChaosCharacter, part: StoryPart, public: bool) -> Story:
    """Returns his story with a line made public or secret."""
    story = champion.story
    return story.with_line(evolve(story.line_or_blank(part), public=public))


def _roll(
    writer: CharacterWriter,
    parts: Collection[StoryPart],
    random: Random,
    other_stories: Iterable[Story],
) -> None:
    campaign = writer.draft.campaign()
    champion = campaign.get(writer.id, ChaosCharacter)
    story = roll_story(writer.library, campaign, champion, parts, random, other_stories)
    writer.revise(evolve(writer.character, story=story))
