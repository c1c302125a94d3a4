"""Deciding which steps are told together, which stand out, and which fold away."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from attrs import evolve

from chaos_sheet.domain.games.champions.character import SCHEME, ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate, StepKind
from chaos_sheet.domain.games.champions.steps import Become, Join, Lead, Step
from chaos_sheet.domain.games.champions.telling.deeds import conduct
from chaos_sheet.domain.games.champions.telling.fates import (
    command_sentence,
    fate_sentence,
    is_slain,
)
from chaos_sheet.domain.games.champions.telling.naming import (
    ToldStep,
    head_at,
    ops_of,
    what_it_brought,
)
from chaos_sheet.domain.games.champions.telling.origins import (
    entering_together,
    fate_in,
    joint_origin,
    origin,
)
from chaos_sheet.domain.games.champions.telling.steps import (
    arrival_sentence,
    edit_sentence,
    is_edit,
    step_sentence,
)
from chaos_sheet.domain.games.champions.telling.warband_news import WarbandNews, is_reward
from chaos_sheet.domain.games.champions.telling.world_steps import world_sentence
from chaos_sheet.domain.games.champions.world.grudges import GRUDGE
from chaos_sheet.domain.games.champions.world.holding import PLACES
from chaos_sheet.domain.history.sentences import Sentence, Setting
from chaos_sheet.domain.phrases import capitalised

_MOST_REWARDS_TOGETHER = 2
_ROUTINE = ("Changes hands", "Disbands", "Splits", "Changes with the other form")
"""What befalls followers as a matter of course, and so folds away unless the GM did it."""


class _Part(Enum):
    """The part that a step plays in the telling."""

    STORY = auto()
    EDIT = auto()
    """A hand edit, or what came of one."""
    RECRUITS_PAST = auto()
    """Part of the making of a follower, which his arrival stands for."""


def sentences(setting: Setting, events: Sequence[ToldStep]) -> Iterator[Sentence]:
    """Yields the sentences for the steps of one battle, event or day, given earliest first."""
    others: list[ToldStep] = []
    position = 0
    while position < len(events):
        generation = _generation_at(events, position)
        if not generation:
            others.append(events[position])
            position += 1
            continue
        yield from _Narrator(setting).tell(others)
        others = []
        first = generation[0]
        company = entering_together(events, position)
        if len(company) > 1:
            position += len(company)
            about = tuple(person.id for person in company)
            yield Sentence(joint_origin(company), first.step.seq, about)
            continue
        position += len(generation)
        fate = fate_in(generation)
        text = origin(setting.campaign, generation, fate)
        yield Sentence(text, first.step.seq, (first.subject.id,), notable=fate is not None)
        if setting.unfolded:
            for detail in _Narrator(setting).tell(generation[1:]):
                yield evolve(detail, folded=True, notable=False)
    yield from _Narrator(setting).tell(others)


def _generation_at(events: Sequence[ToldStep], start: int) -> Sequence[ToldStep]:
    """Returns the steps that made a champion or a person, if they begin at this position.

    They are his first, and the rewards that follow it unbroken, with all that those caused.
    """
    character, first = events[start]
    if first is not character.steps[0] or first.copied or ops_of(first, Join):
        return ()
    seqs = {first.seq}
    end = start + 1
    while end < len(events) and character.person is None:
        event = events[end]
        step = event.step
        is_his_own = event.subject is character and step.cause is None
        is_his_reward = is_his_own and is_reward(event) and step.kind is not StepKind.BOON
        is_made_skeleton = is_his_own and not is_his_reward and Become(Fate.SKELETON) in step.ops
        if not (step.copied or step.cause in seqs or is_his_reward or is_made_skeleton):
            break
        seqs.add(step.seq)
        end += 1
    return events[start:end]


class _Narrator:
    """Tells a run of steps, gathering each warband's small news until something else happens."""

    def __init__(self, setting: Setting) -> None:
        self._campaign = setting.campaign
        self._record = setting.record
        self._unfolded = setting.unfolded
        self._is_witnessed = setting.record is not None and not setting.record.off_screen
        self._parts: dict[int | None, _Part] = {}
        self._news: WarbandNews | None = None
        self._folded: list[Sentence] = []
        """The details that follow the news."""

    def tell(self, events: Iterable[ToldStep]) -> Iterator[Sentence]:
        for event in events:
            part = self._part_of(event)
            is_arrival = event.step is event.subject.steps[0] and not event.step.copied
            self._parts[event.step.seq] = _Part.RECRUITS_PAST if is_arrival else part
            if event.step.copied:
                continue
            if part is _Part.STORY:
                yield from self._tell_step(event, is_arrival)
            else:
                self._fold(event)
        yield from self._finish_news()

    def _part_of(self, event: ToldStep) -> _Part:
        step = event.step
        if is_edit(step):
            return _Part.EDIT
        if step.kind is StepKind.FATE:
            return _Part.STORY
        return self._parts.get(step.cause, _Part.STORY)

    def _tell_step(self, event: ToldStep, is_arrival: bool) -> Iterator[Sentence]:
        character, step = event
        campaign = self._campaign
        head = head_at(campaign, character, step.seq)
        if is_arrival:
            if not self._is_sent_as_reward(step):
                yield from self._turn_to(head)
            self._current.arrivals.append(event)
            self._fold(event)
        elif step.kind is StepKind.FATE and ops_of(step, Become):
            is_seen = self._is_witnessed and is_slain(step)
            text = fate_sentence(campaign, event)
            is_of_note = character.is_champion or character.person is not None
            yield from self._say(event, text, notable=is_of_note, secret=not is_seen)
        elif ops_of(step, Lead):
            yield from self._say(event, command_sentence(campaign, event), notable=True)
        elif step.kind is StepKind.CASUALTIES:
            yield from self._turn_to(head)
            self._current.losses.append(event)
        elif is_reward(event):
            if self._news is not None and len(self._news.rewards) == _MOST_REWARDS_TOGETHER:
                yield from self._finish_news()
            yield from self._turn_to(character)
            self._current.rewards.append(event)
        elif step.occasion == "Turns wild":
            yield from self._turn_to(head)
            self._current.gone_wild.append(event)
        elif step.occasion in (PLACES, GRUDGE, SCHEME):
            if self._is_told_by_its_event(step):
                self._fold(event)
            else:
                yield from self._say(event, capitalised(world_sentence(event)))
        elif self._record and step.cause == self._record.seq:
            if conduct(event):
                yield from self._turn_to(character)
                self._current.deeds.append(event)
        elif step.cause is not None and step.occasion in _ROUTINE:
            self._fold(event)
        elif head is not character and not ops_of(step, Join) and what_it_brought(event):
            yield from self._turn_to(head)
            self._current.changes.append(event)
        else:
            yield from self._say(event, step_sentence(campaign, event))

    def _is_sent_as_reward(self, arrival: Step) -> bool:
        """Returns whether a newcomer is the reward being told, which may be a lieutenant's."""
        rewards = self._news.rewards if self._news else ()
        return any(step.seq == arrival.cause for _, step in rewards)

    def _is_told_by_its_event(self, step: Step) -> bool:
        record = self._record
        is_direct = record is not None and record.off_screen and step.cause == record.seq
        return is_direct and step.occasion != GRUDGE

    @property
    def _current(self) -> WarbandNews:
        assert self._news is not None
        return self._news

    def _turn_to(self, champion: ChaosCharacter) -> Iterator[Sentence]:
        """Makes the news that is being gathered his, after telling anyone else's."""
        if self._news is None or self._news.champion is not champion:
            yield from self._finish_news()
            self._news = WarbandNews(champion)

    def _say(
        self, event: ToldStep, text: str, notable: bool = False, secret: bool = True
    ) -> Iterator[Sentence]:
        if text:
            yield from self._finish_news()
            yield Sentence(text, event.step.seq, self._about(event), notable, secret=secret)

    def _fold(self, event: ToldStep) -> None:
        if not self._unfolded:
            return
        if is_edit(event.step):
            text = edit_sentence(event)
        elif event.step.occasion in (PLACES, GRUDGE, SCHEME):
            text = capitalised(world_sentence(event))
        elif event.step is event.subject.steps[0]:
            text = arrival_sentence(event)
        else:
            text = step_sentence(self._campaign, event)
        if text:
            self._folded.append(Sentence(text, event.step.seq, self._about(event), folded=True))

    def _about(self, event: ToldStep) -> tuple[str, ...]:
        head = head_at(self._campaign, event.subject, event.step.seq - 1)
        return tuple(dict.fromkeys((event.subject.id, head.id)))

    def _finish_news(self) -> Iterator[Sentence]:
        news = self._news
        self._news = None
        if news is not None:
            if text := news.text():
                events = news.events
                about = (*(event.subject.id for event in events), news.champion.id)
                yield Sentence(text, events[0].step.seq, tuple(dict.fromkeys(about)))
            for event in news.details:
                self._fold(event)
        yield from sorted(self._folded, key=lambda sentence: sentence.seq)
        self._folded = []
