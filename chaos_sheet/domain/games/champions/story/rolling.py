"""Rolling the lines of a story, from rows that fit the champion and that no other has."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from random import Random
from typing import NamedTuple

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.free_rolls import with_alternatives_chosen, with_dice_rolled
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.slots import slots_in, words_of
from chaos_sheet.domain.games.champions.story.facts import Facts
from chaos_sheet.domain.games.champions.story.lines import RolledRow, Story, StoryLine, StoryPart
from chaos_sheet.domain.games.champions.story.tables import (
    DETAIL,
    GENERAL,
    faults_in_text,
    find_story_table,
)
from chaos_sheet.domain.games.champions.story.telling import up_to_date
from chaos_sheet.domain.games.champions.story.templates import HOOK_SLOTS, Slot
from chaos_sheet.domain.wfrp.entries import Career
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import run_to_end
from chaos_sheet.engine.tables import Row, Table

_GODS_FAVOUR = 2
"""How many times likelier a row of his god's is if it asks for something that he has."""
_DETAILS_FAVOUR = {StoryPart.MOTIVE: 100, StoryPart.MANNER: 100}
_USUAL_DETAILS_FAVOUR = 4
_MOST_FAVOUR_FOR_A_SLOT = 15
"""A row that only names his career says less of him than one that was written for it."""
_TACTICS = (
    (("spell", Slot.BATTLE_SPELL), ("missile", Slot.MISSILE)),
    (("melee", Slot.WEAPON), ("unarmed", None)),
    (("followers", Slot.FOLLOWERS), ("beasts", Slot.BEASTS)),
)
"""The sentences of his tactics. Each comes from the first table whose slot he can fill."""
_MOST_ABOUT_FOLLOWERS = 2
"""How many sentences may be about his followers, besides one in his tactics."""
_RESERVES = {StoryPart.SCHEME: "He means to {}.", StoryPart.LAIR: "He lives in {}."}
"""Another row would be another scheme or lair, so these fall back on the row's name."""
_SLOTS_OF_EVERYONE = frozenset({Slot.NAME, Slot.GOD, *HOOK_SLOTS})
_LASTING_NEEDS = ("career:", "race:")


class _Theme(StrEnum):
    """What only one sentence of a line may be about."""

    CAREER = "career"
    FOLLOWERS = "followers"
    SPELLS = "spells"


_THEMES: Mapping[str, _Theme] = {
    Slot.CAREER: _Theme.CAREER,
    Slot.A_CAREER: _Theme.CAREER,
    Slot.FOLLOWERS: _Theme.FOLLOWERS,
    Slot.SPELL: _Theme.SPELLS,
    Slot.BATTLE_SPELL: _Theme.SPELLS,
}
"""By slot. The needs "followers" and "career:ID" are spelt as their slots are."""


def _themes(slots: Iterable[str], needs: Iterable[str]) -> frozenset[_Theme]:
    words = (*slots, *(need.partition(":")[0] for need in needs))
    return frozenset(_THEMES[word] for word in words if word in _THEMES)


class _Choice(NamedTuple):
    """A row that can be rolled."""

    row: Row
    chance: float
    slots: frozenset[str]
    """What it names that a champion may lack."""

    def names_only(self, slot: Slot | None) -> bool:
        return self.slots <= {slot}

    @property
    def themes(self) -> frozenset[_Theme]:
        return _themes(self.slots, self.row.needs)

    @property
    def changing_needs(self) -> tuple[str, ...]:
        return tuple(need for need in self.row.needs if not need.startswith(_LASTING_NEEDS))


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
    waiting = [part for part in parts if not story.line_or_blank(part).locked]
    while waiting:
        about_followers = _count_about_followers(story, without=(*waiting, StoryPart.TACTICS))
        part = waiting.pop(0)
        is_allowed = part is StoryPart.TACTICS or about_followers < _MOST_ABOUT_FOLLOWERS
        if new := roller.line(part, frozenset() if is_allowed else frozenset({_Theme.FOLLOWERS})):
            story = _with_new_line(story, new)
    return up_to_date(story, facts)


def _count_about_followers(story: Story, without: Collection[StoryPart]) -> int:
    return sum(
        _Theme.FOLLOWERS in _themes(slots_in(sentence.text), sentence.needs)
        for line in story.lines
        if line.part not in without
        for sentence in line.sentences
    )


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
        self._needs_met = dict(_career_needs(library, facts.champion))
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

    def line(self, part: StoryPart, barred: frozenset[_Theme]) -> StoryLine | None:
        """Returns a new line that is yet to be told, or None if no table has a row for it."""
        label = ""
        sentences = []
        choices = self._patrons_choices(part)
        allowed = self._fitting(_without(choices, barred)) or self._fitting(choices)
        if patrons := self._pick(allowed, _GODS_FAVOUR):
            barred |= patrons.themes
            label = patrons.row.name if patrons.row.text else ""
            sentences = self._with_reserve(patrons, choices)
            if part in _RESERVES and label and len(sentences) > 1:
                sentences[1] = RolledRow(text=_RESERVES[part].format(label), is_reserve=True)
        if part is StoryPart.TACTICS:
            sentences += self._tactics(patrons)
        else:
            details = _without(self._choices(DETAIL, part), barred)
            favour = _DETAILS_FAVOUR.get(part, _USUAL_DETAILS_FAVOUR)
            if detail := self._pick(self._fitting(details), favour):
                sentences += self._with_reserve(detail, details)
        if not sentences:
            return None
        return StoryLine(part=part, text="", label=label, sentences=tuple(sentences))

    def _choices(self, owner: str, topic: str) -> Sequence[_Choice]:
        table = find_story_table(self._library, owner, topic)
        return _choices_in(table) if table else ()

    def _patrons_choices(self, part: StoryPart) -> Sequence[_Choice]:
        if self._facts.sponsor is None:
            own = self._choices(self._facts.champion.god.id, part)
            if any(map(self._fits, own)):
                return own
        return self._choices(GENERAL, part)

    def _tactics(self, patrons: _Choice | None) -> Iterator[RolledRow]:
        """Yields sentences even for what he lacks, to be told if he gains it.

        None is about what his patron's sentence is about, as the two might disagree.
        """
        themes_told = patrons.themes if patrons else frozenset()
        needs_told = set(patrons.row.needs) if patrons else set()
        for sources in _TACTICS:
            sentences = []
            for topic, slot in sources:
                if slot and _THEMES.get(slot) in themes_told:
                    continue
                choices = [
                    choice
                    for choice in self._choices(DETAIL, f"{StoryPart.TACTICS}-{topic}")
                    if needs_told.isdisjoint(choice.row.needs)
                    and themes_told.isdisjoint(choice.themes)
                ]
                fitting = self._fitting(choices) or _lasting(choices, slot)
                if chosen := self._pick(fitting, _USUAL_DETAILS_FAVOUR, slot):
                    sentences += self._with_reserve(chosen, choices, slot)
            for position, sentence in enumerate(sentences):
                yield evolve(sentence, is_reserve=position > 0)

    def _with_reserve(
        self, chosen: _Choice, choices: Sequence[_Choice], slot: Slot | None = None
    ) -> list[RolledRow]:
        """Returns a row's sentence, and another to take its place if it may cease to fit."""
        sentences = [self._sentence(chosen)]
        may_lapse = chosen.changing_needs or not chosen.names_only(slot)
        if may_lapse and (reserve := self._pick(_lasting(choices, slot), 1, slot)):
            sentences.append(evolve(self._sentence(reserve), is_reserve=True))
        return sentences

    def _pick(
        self, choices: Sequence[_Choice], favour: int, slot: Slot | None = None
    ) -> _Choice | None:
        """Returns one of the least used choices, by its table's odds and the `favour`."""
        if not choices:
            return None
        uses = [self._use_of(choice.row.ref) for choice in choices]
        least_use = min(uses)
        least_used = [choice for choice, use in zip(choices, uses, strict=True) if use == least_use]
        weights = []
        for choice in least_used:
            if choice.row.needs:
                weights.append(choice.chance * favour)
            elif choice.names_only(slot):
                weights.append(choice.chance)
            else:
                weights.append(choice.chance * min(favour, _MOST_FAVOUR_FOR_A_SLOT))
        return self._random.choices(least_used, weights)[0]

    def _use_of(self, ref: str) -> tuple[bool, int, int]:
        by_living = self._uses_by_living.get(ref, 0)
        return ref in self._own_rows, by_living, self._uses_by_dead.get(ref, 0)

    def _fitting(self, choices: Sequence[_Choice]) -> list[_Choice]:
        return list(filter(self._fits, choices))

    def _fits(self, choice: _Choice) -> bool:
        meets_needs = all(map(self._meets, choice.row.needs))
        return meets_needs and all(map(self._facts.words_for, choice.slots))

    def _meets(self, need: str) -> bool:
        if need not in self._needs_met:
            self._needs_met[need] = self._facts.meets(need)
        return self._needs_met[need]

    def _sentence(self, chosen: _Choice) -> RolledRow:
        text = with_alternatives_chosen(words_of(chosen.row), self._random)
        text = run_to_end(with_dice_rolled(text, []), Seeded(self._random))
        return RolledRow(row=chosen.row.ref, text=text, needs=chosen.changing_needs)


def _without(choices: Sequence[_Choice], themes: frozenset[_Theme]) -> Sequence[_Choice]:
    if not themes:
        return choices
    return [choice for choice in choices if themes.isdisjoint(choice.themes)]


def _lasting(choices: Sequence[_Choice], slot: Slot | None) -> list[_Choice]:
    """Returns the choices that fit anyone who can fill the `slot`."""
    return [choice for choice in choices if not choice.row.needs and choice.names_only(slot)]


def _career_needs(library: Library, champion: ChaosCharacter) -> Iterator[tuple[str, bool]]:
    """Yields each career's need with whether he meets it. A past that the GM wrote meets none."""
    names = {champion.career, *(career.name for career in champion.careers)}
    for career in library.entries(table_ids.CAREERS, Career):
        yield f"career:{career.id}", champion.past is None and career.name in names


@lru_cache(maxsize=128)
def _choices_in(table: Table) -> Sequence[_Choice]:
    """Returns the rows that the dice can roll, but for any that could leave a blank."""
    choices = []
    for row in table.entries:
        if table.totals_of(row) and not any(faults_in_text(row)):
            slots = frozenset(slots_in(words_of(row)) - _SLOTS_OF_EVERYONE)
            choices.append(_Choice(row, float(table.chance(row)), slots))
    return choices
