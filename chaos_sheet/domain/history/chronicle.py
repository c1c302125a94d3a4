"""Filtering the chronicle, and searching it and the sheets."""

from collections.abc import Iterator, Sequence

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.sentences import Sentence
from chaos_sheet.domain.history.telling import Episode, Passage, episodes
from chaos_sheet.domain.sheets.notes import read_line
from chaos_sheet.domain.words import searchable


class Chronicle:
    """Filters and searches the chronicle. It tells a passage only when that is first wanted."""

    def __init__(self) -> None:
        self._campaign: Campaign | None = None
        """The version that `_episodes` is for."""
        self._episodes: list[Episode] = []
        self._text_cache: dict[str, tuple[Subject, str]] = {}
        """By id, with the version of the subject that the text was made from."""

    def passages(
        self,
        campaign: Campaign,
        words: str = "",
        subject: str | None = None,
        battle: int | None = None,
        unfolded: bool = False,
    ) -> Iterator[Passage]:
        """Yields the passages with just their matching sentences, latest passage first.

        A subject's sentences include its followers'. Words are looked for in folded ones too.
        """
        wanted = searchable(words).split()
        family = None
        if subject in campaign.subjects:
            family = {member.id for member in campaign.family(str(subject))}
        for episode in filter(None, self._latest_first(campaign)):
            if battle is not None and (episode.record is None or episode.record.seq != battle):
                continue
            heading = episode.passage(campaign, ()).heading
            sentences = [
                sentence
                for sentence in episode.sentences(campaign, unfolded or bool(wanted))
                if (family is None or family.intersection(sentence.about))
                and _matches(heading, sentence, wanted)
            ]
            if sentences:
                yield episode.passage(campaign, sentences)

    def search(self, campaign: Campaign, words: str) -> Iterator[Subject | Passage | None]:
        """Yields every listed subject whose sheet has all the words, and then such passages.

        The latest passage comes first, and each has only its matching sentences. It also yields
        None at short intervals, so that a caller can pause a long search.
        """
        wanted = searchable(words).split()
        if wanted:
            for subject in campaign.all_under(None):
                yield subject if _has_all(self._searched_text(subject), wanted) else None
        for episode in self._latest_first(campaign):
            if episode is None:
                yield None
                continue
            heading = episode.passage(campaign, ()).heading
            found = []
            for sentence in episode.sentences(campaign, unfolded=True):
                if _matches(heading, sentence, wanted):
                    found.append(sentence)
                yield None
            if found:
                yield episode.passage(campaign, found)

    def _latest_first(self, campaign: Campaign) -> Iterator[Episode | None]:
        """Yields the episodes, after None at short intervals if they must first be put in order."""
        if campaign is not self._campaign:
            found = []
            for episode in episodes(campaign):
                if episode is not None:
                    found.append(episode)
                yield None
            self._campaign = campaign
            self._episodes = found
        yield from reversed(self._episodes)

    def _searched_text(self, subject: Subject) -> str:
        cached_for, text = self._text_cache.get(subject.id, (None, ""))
        if cached_for is not subject:
            text = searchable("\n".join(game_of(subject).history.searched_lines(subject)))
            self._text_cache[subject.id] = (subject, text)
        return text


def mentions(subject: Subject, words: str) -> list[str]:
    """Returns the lines of a subject's sheet that have any of the words, without markup."""
    wanted = searchable(words).split()
    return [
        read_line(line).words
        for line in game_of(subject).history.searched_lines(subject)
        if any(word in searchable(line) for word in wanted)
    ]


def _matches(heading: str, sentence: Sentence, words: Sequence[str]) -> bool:
    return not words or _has_all(searchable(f"{heading} {sentence.text}"), words)


def _has_all(text: str, words: Sequence[str]) -> bool:
    return all(word in text for word in words)
