"""Rolling the lines of a story, from rows that fit the champion and that no other has."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from random import Random

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.free_rolls import with_alternatives_chosen, with_dice_rolled
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.story.facts import Facts
from chaos_sheet.domain.games.champions.story.lines import Sentence, Story, StoryLine, StoryPart
from chaos_sheet.domain.games.champions.story.tables import (
    DETAIL,
    GENERAL,
    faults_in_text,
    find_story_table,
    words_of,
)
from chaos_sheet.domain.games.champions.story.telling import fits, up_to_date
from chaos_sheet.domain.games.champions.story.templates import HOOK_SLOTS, Slot, slots_in
from chaos_sheet.domain.wfrp.entries import Career
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import run_to_end
from chaos_sheet.engine.tables import Row, Table

_GODS_FAVOUR = 2
"""How many times likelier a row of his god's is if it asks for something that he has."""
_DETAILS_FAVOUR = {StoryPart.MOTIVE: 100, StoryPart.MANNER: 100}
_USUAL_DETAILS_FAVOUR = 4
_TACTICS = (
    (("spell", Slot.BATTLE_SPELL), ("missile", Slot.MISSILE)),
    (("melee", Slot.WEAPON), ("unarmed", None)),
    (("followers", Slot.FOLLOWERS), ("beasts", Slot.BEASTS)),
)
"""The sentences of his tactics. Each comes from the first table whose slot he can fill."""
_RESERVES = {StoryPart.SCHEME: "He means to {}.", StoryPart.LAIR: "He lives in {}."}
"""Another row would be another scheme or lair, so these fall back on the row's name."""
_LASTING_SLOTS = frozenset({Slot.NAME, Slot.GOD, *HOOK_SLOTS})
_LASTING_NEEDS = ("career:", "race:")


def roll_story(
    library: Library,
    campaign: Campaign,
    champion: ChaosCharacter,
    parts: Collection[StoryPart],
    random: Random,
    other_stories: Iterable[Story] = (),
) -> Story:
    """Returns his story with those of the `parts` that are not locked rolled afresh."""
    facts = Facts(campaign, champion)
    roller = _Roller(library, facts, random)
    roller.avoid(campaign, other_stories)
    story = champion.story
    for part in parts:
        if story.line_or_blank(part).locked:
            continue
        if new := roller.line(part):
            story = _with_new_line(story, new)
    return up_to_date(story, facts)


def _with_new_line(story: Story, new: StoryLine) -> Story:
    """Returns the story with a new line, which is secret, as is then a hook that names it."""
    hook = story.line(StoryPart.HOOK)
    if hook and any(new.part in slots_in(sentence.text) for sentence in hook.sentences):
        story = story.with_line(evolve(hook, public=False))
    return story.with_line(new)


class _Roller:
    def __init__(self, library: Library, facts: Facts, random: Random) -> None:
        self._library = library
        self._facts = facts
        self._random = random
        self._career_needs = set(_career_needs(library, facts.champion))
        self._own_rows = set(facts.champion.story.rows())
        self._uses_by_living = Counter[str]()
        self._uses_by_dead = Counter[str]()

    def avoid(self, campaign: Campaign, other_stories: Iterable[Story]) -> None:
        """Counts the rows that others have, which are rolled only when no better is left."""
        for other in campaign.every(ChaosCharacter):
            if other.story.lines and other.id != self._facts.champion.id:
                is_dead = other.state.fate is Fate.DEAD
                uses = self._uses_by_dead if is_dead else self._uses_by_living
                uses.update(other.story.rows())
        for story in other_stories:
            self._uses_by_living.update(story.rows())

    def line(self, part: StoryPart) -> StoryLine | None:
        """Returns a new line that is yet to be told, or None if no table has a row for it."""
        label = ""
        sentences = []
        table = self._patrons_table(part)
        if table and (row := self._pick(table, self._fits, _GODS_FAVOUR)):
            label = row.name if row.text else ""
            sentences = self._with_reserve(table, row)
            if part in _RESERVES and label and len(sentences) > 1:
                sentences[1] = Sentence(text=_RESERVES[part].format(label), is_reserve=True)
        if part is StoryPart.TACTICS:
            sentences += self._tactics(slots_in(sentences[0].text) if sentences else set())
        elif details := find_story_table(self._library, DETAIL, part):
            favour = _DETAILS_FAVOUR.get(part, _USUAL_DETAILS_FAVOUR)
            if row := self._pick(details, self._fits, favour):
                sentences += self._with_reserve(details, row)
        if not sentences:
            return None
        return StoryLine(part=part, text="", label=label, sentences=tuple(sentences))

    def _patrons_table(self, part: StoryPart) -> Table | None:
        own = None
        if self._facts.sponsor is None:
            own = find_story_table(self._library, self._facts.champion.god.id, part)
        return own or find_story_table(self._library, GENERAL, part)

    def _tactics(self, named: Collection[str]) -> Iterator[Sentence]:
        """Yields sentences even for what he lacks, to be told if he gains it.

        Orders for his followers are left out if his god's sentence has `named` them.
        """
        for sources in _TACTICS:
            sentences = []
            for topic, slot in sources:
                table = find_story_table(self._library, DETAIL, f"{StoryPart.TACTICS}-{topic}")
                if table is None or (slot is Slot.FOLLOWERS and slot in named):
                    continue
                row = self._pick(table, self._fits, _USUAL_DETAILS_FAVOUR, slot)
                if row := row or self._pick_lasting(table, slot):
                    sentences += self._with_reserve(table, row, slot)
            for position, sentence in enumerate(sentences):
                yield evolve(sentence, is_reserve=position > 0)

    def _with_reserve(self, table: Table, row: Row, slot: Slot | None = None) -> list[Sentence]:
        """Returns a row's sentence, and another to take its place if it may cease to fit."""
        sentences = [self._sentence(row)]
        if not _lasts(row, slot) and (reserve := self._pick_lasting(table, slot)):
            sentences.append(evolve(self._sentence(reserve), is_reserve=True))
        return sentences

    def _pick_lasting(self, table: Table, slot: Slot | None) -> Row | None:
        return self._pick(table, lambda row: not row.needs and _lasts(row, slot), 1, slot)

    def _pick(
        self, table: Table, suits: Callable[[Row], bool], favour: int, slot: Slot | None = None
    ) -> Row | None:
        """Returns one of the least used rows that suit, by the table's odds and the `favour`."""
        chances = _chances_of_sound_rows(table)
        rows = [row for row in table.entries if row.id in chances and suits(row)]
        if not rows:
            return None
        least_use = min(map(self._use_of, rows))
        rows = [row for row in rows if self._use_of(row) == least_use]
        weights = []
        for row in rows:
            is_particular = bool(row.needs) or not _lasts(row, slot)
            weights.append(chances[row.id] * (favour if is_particular else 1))
        return self._random.choices(rows, weights)[0]

    def _use_of(self, row: Row) -> tuple[bool, int, int]:
        ref = row.ref
        return (
            ref in self._own_rows,
            self._uses_by_living.get(ref, 0),
            self._uses_by_dead.get(ref, 0),
        )

    def _fits(self, row: Row) -> bool:
        if not all(need in self._career_needs or self._facts.meets(need) for need in row.needs):
            return False
        return fits(Sentence(text=words_of(row)), self._facts)

    def _sentence(self, row: Row) -> Sentence:
        text = with_alternatives_chosen(words_of(row), self._random)
        text = run_to_end(with_dice_rolled(text, []), Seeded(self._random))
        needs = tuple(need for need in row.needs if not need.startswith(_LASTING_NEEDS))
        return Sentence(row=row.ref, text=text, needs=needs)


def _lasts(row: Row, slot: Slot | None) -> bool:
    """Returns whether a row that fits him will always do so, for as long as he has the `slot`."""
    has_lasting_needs = all(need.startswith(_LASTING_NEEDS) for need in row.needs)
    return has_lasting_needs and slots_in(words_of(row)) <= {*_LASTING_SLOTS, slot}


def _career_needs(library: Library, champion: ChaosCharacter) -> Iterator[str]:
    """Yields the needs that his careers meet, unless the GM has written him another past."""
    if champion.past is None:
        names = {champion.career, *(career.name for career in champion.careers)}
        for career in library.entries(table_ids.CAREERS, Career):
            if career.name in names:
                yield f"career:{career.id}"


@lru_cache(maxsize=128)
def _chances_of_sound_rows(table: Table) -> dict[str, float]:
    """Returns the chance of each row by its id, but for those that could leave a blank."""
    return {
        row.id: float(table.chance(row))
        for row in table.entries
        if table.totals_of(row) and not any(faults_in_text(row))
    }
