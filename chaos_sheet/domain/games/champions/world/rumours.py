"""The rumour that an event leaves. Only names and places go into it, so it holds no secret."""

from collections.abc import Collection, Sequence
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import ChronicleEntry
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.world.sentence_picker import SentencePicker
from chaos_sheet.domain.world import Place, Rumour, Truth
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.procedure import Procedure, roll_dice

_TRUTH_BY_ROLL = (Truth.TRUE, Truth.TRUE, Truth.TRUE, Truth.GARBLED, Truth.GARBLED, Truth.FALSE)
_OPPOSITES = {"win": "defeat", "seizure": "defeat", "defeat": "win", "death": "win"}
_REVERSIBLE = ("battle", "slaying")
"""The topics whose outcome is garbled by having the winner and the loser change places."""


@frozen
class News:
    """What can be seen of an event. Its table is `meanwhile-rumour-TOPIC`."""

    topic: str
    who: ChaosCharacter
    foe: ChaosCharacter | None
    place: Place


@frozen
class Gossip:
    """Turns news into a rumour, which may put it at any of `places` or blame any of `rivals`."""

    picker: SentencePicker
    random: Random
    places: Sequence[Place]
    rivals: Sequence[ChaosCharacter]

    def rumour_of(self, news: News, record: ChronicleEntry) -> Procedure[Rumour]:
        roll = yield from roll_dice(D6, "True on 1-3, garbled on 4-5, false on 6", "rumour", [])
        truth = _TRUTH_BY_ROLL[roll - 1]
        correction = ""
        needing: Collection[str] = ()
        if truth is Truth.GARBLED:
            garblings = self._garblings(news)
            if garblings:
                news, correction = self.random.choice(garblings)
                needing = ("who", "place")
            else:
                truth = Truth.FALSE
        if truth is Truth.FALSE:
            news = evolve(news, topic="false")
        slot_words = {"who": news.who.name, "place": news.place.name}
        speaker = self.picker.say("rumour-speakers", slot_words)
        slot_words["foe"] = news.foe.name if news.foe else ""
        words = self.picker.say(
            f"rumour-{news.topic}", slot_words, news.who.pronouns, news.who.god.id, needing
        )
        return Rumour(
            event=record.seq,
            day=record.day,
            text=f"{speaker}: “{words}”",
            truth=truth,
            correction=correction,
        )

    def _garblings(self, news: News) -> list[tuple[News, str]]:
        """Returns the news with one thing wrong, in each way that it can be, and what is right."""
        garblings = []
        places = [place for place in self.places if place.name != news.place.name]
        if places:
            wrong_place = evolve(news, place=self.random.choice(places))
            garblings.append((wrong_place, f"The place was {news.place.name}."))
        named = {news.who.name, news.foe.name if news.foe else ""}
        rivals = [rival for rival in self.rivals if rival.name not in named]
        if rivals:
            culprit = self.random.choice(rivals)
            correction = f"It was {news.who.name}, not {culprit.name}."
            garblings.append((evolve(news, who=culprit), correction))
        if news.topic in _OPPOSITES:
            opposite = evolve(news, topic=_OPPOSITES[news.topic])
            garblings.append((opposite, "It went the other way."))
        elif news.topic in _REVERSIBLE and news.foe is not None:
            opposite = evolve(news, who=news.foe, foe=news.who)
            garblings.append((opposite, "It went the other way."))
        return garblings
