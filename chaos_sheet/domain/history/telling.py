"""The chronicle as prose: a passage for each battle, off-screen event or day."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby
from operator import itemgetter
from typing import Any

from attrs import define, field, frozen

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.domain.history.entry_sentences import entry_sentences
from chaos_sheet.domain.history.sentences import Sentence, Setting, SubjectStep
from chaos_sheet.domain.phrases import capitalised

_Item = ChronicleEntry | SubjectStep[Any, Any]


class PassageKind(Enum):
    BATTLE = auto()
    OFF_SCREEN = auto()
    DAY = auto()
    """Whatever else happened on a day, before or after its battles and events."""


@frozen
class Passage:
    """The sentences that tell of one battle, off-screen event or day, each cause first."""

    kind: PassageKind
    day: int
    heading: str
    """Such as "12 Pflugzeit 2512: Battle at Red Ford"."""
    sentences: tuple[Sentence, ...]
    record: ChronicleEntry | None = None
    """The entry of the battle or the event."""


@define
class Episode:
    """The entries and steps of one passage, earliest first, before they are put into words."""

    day: int
    record: ChronicleEntry | None
    is_later: bool = False
    """Whether it is the rest of a day that has had a battle or an event."""
    items: list[_Item] = field(factory=list)
    _told: dict[bool, list[Sentence]] = field(factory=dict)

    def sentences(self, campaign: Campaign, unfolded: bool) -> Iterator[Sentence]:
        """Yields its sentences as they are made, and keeps them for the next time."""
        if unfolded in self._told:
            yield from self._told[unfolded]
            return
        told = []
        for sentence in self._tell(campaign, unfolded):
            told.append(sentence)
            yield sentence
        self._told[unfolded] = told

    def _tell(self, campaign: Campaign, unfolded: bool) -> Iterator[Sentence]:
        setting = Setting(campaign, self.record, unfolded)
        for game, items in groupby(self.items, _game_of):
            run: list[Any] = list(items)
            if game is None:
                for record in run:
                    yield from entry_sentences(campaign, record)
                continue
            for sentence in GAMES[game].history.sentences(setting, run):
                if unfolded or not sentence.folded:
                    yield sentence

    def passage(self, campaign: Campaign, sentences: Iterable[Sentence]) -> Passage:
        record = self.record
        date = campaign.format_day(self.day)
        if record is None:
            heading = f"{date}, later" if self.is_later else date
            return Passage(PassageKind.DAY, self.day, heading, tuple(sentences))
        if record.off_screen:
            heading = f"{date}: {capitalised(record.place)}" if record.place else date
            return Passage(PassageKind.OFF_SCREEN, self.day, heading, tuple(sentences), record)
        heading = f"{date}: {record.title}"
        return Passage(PassageKind.BATTLE, self.day, heading, tuple(sentences), record)


def tell(campaign: Campaign, after: int = 0, unfolded: bool = False) -> list[Passage]:
    """Returns the chronicle of all that is later than the seq `after`, earliest first.

    Hand edits and the details of a champion's generation are left out, unless `unfolded`.
    """
    passages = (
        episode.passage(campaign, episode.sentences(campaign, unfolded))
        for episode in filter(None, episodes(campaign, after))
    )
    return [passage for passage in passages if passage.sentences]


def episodes(campaign: Campaign, after: int = 0) -> Iterator[Episode | None]:
    """Yields all that is later than the seq `after`, in order of day and then of seq.

    While it is putting them in order it yields None at short intervals, so that a caller can pause.
    """
    items: list[tuple[int, int, _Item]] = [
        (record.day, record.seq, record) for record in campaign.records if record.seq > after
    ]
    for subject in campaign.subjects.values():
        if subject.last_seq > after:
            steps = (step for step in subject.steps if step.seq > after)
            items += [(step.day, step.seq, SubjectStep(subject, step)) for step in steps]
            yield None
    # By seq and then by day, which takes half as long as one sort by both.
    items.sort(key=itemgetter(1))
    items.sort(key=itemgetter(0))

    found: list[Episode] = []
    # By seq, the battle or event that each entry or step belongs to.
    belongs_to: dict[int | None, Episode] = {}
    for day, seq, item in items:
        if isinstance(item, ChronicleEntry):
            episode = Episode(day, item) if item.has_consequences else None
            if episode is not None:
                found.append(episode)
        else:
            episode = belongs_to.get(item.step.cause)
        if episode is not None and episode.day == day:
            belongs_to[seq] = episode
        else:
            if not found or found[-1].record or found[-1].day != day:
                found.append(Episode(day, None, is_later=bool(found) and found[-1].day == day))
            episode = found[-1]
        episode.items.append(item)
        yield None
    yield from found


def _game_of(item: _Item) -> str | None:
    return None if isinstance(item, ChronicleEntry) else str(item.subject.game)
