"""One event between games, while the rules are working it out."""

from collections.abc import Mapping, Sequence
from random import Random

from attrs import evolve

from chaos_sheet.domain.campaign import ChronicleEntry, Side
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import PEOPLE, Fate
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.story.lines import StoryPart
from chaos_sheet.domain.games.champions.world.rumours import Gossip, News
from chaos_sheet.domain.games.champions.world.sentence_picker import SentencePicker
from chaos_sheet.domain.world import Place
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Draw, Option

_MOST_SENTENCES = 3
_LEAST_BAND = 3
_FATE_TOPICS: Mapping[Fate | None, str] = {
    Fate.SPAWN: "spawn",
    Fate.DAEMON_PRINCE: "prince",
    Fate.SKELETON: "rising",
}


class Event:
    """A champion's event. The rules set its `place`, `tell` it and `spread` it, and `finish` it.

    Its steps name `seq` as their cause.
    """

    place: Place

    def __init__(
        self, champion: CharacterWriter, others: Sequence[ChaosCharacter], seed: int
    ) -> None:
        self.champion = champion
        self.draft = champion.draft
        self.others = others
        """The other rivals who are moving, and so may be drawn into it."""
        self.random = Random(seed)
        self.picker = SentencePicker(champion.library, seed, self.draft.base.world.wording_used)
        self.seq = self.draft.next_seq()
        self.foe: CharacterWriter | None = None
        self.outsiders = ""
        self.sides: tuple[Side, ...] = ()
        self.sentences: list[str] = []
        self._news: News | None = None

    @property
    def places(self) -> Sequence[Place]:
        return self.draft.base.world.places

    def held_by(self, id: str | None) -> list[Place]:
        return [place for place in self.places if place.holder == id]

    def draw_place(self, *choices: Sequence[Place]) -> Procedure[None]:
        """Sets `place` to one from the first of these lists that has any, or else to any."""
        places = next(filter(None, choices), self.places)
        options = [Option(place.id, place.name) for place in places]
        drawn = yield from ask(Draw("Where?", options, "place"))
        self.place = next(place for place in places if place.id == drawn)

    def slot_words(self, who: CharacterWriter) -> dict[str, str]:
        """Returns what may fill a sentence about him. Only the first sentence has whole names."""
        character = who.character
        foe = self.foe if who is self.champion else self.champion
        scheme = character.story.line(StoryPart.SCHEME)
        lair = character.story.line(StoryPart.LAIR)
        others = [place for place in self.held_by(None) if place.id != self.place.id]
        return {
            "who": self._name_of(who),
            "foe": self._name_of(foe) if foe else "",
            "god": character.god.name,
            "band": f"{character.pronouns.his} warband" if self._has_band(who) else "",
            "place": self.place.name,
            "elsewhere": self.random.choice(others).name if others else "",
            "outsiders": self.outsiders,
            "scheme": f"scheme to {scheme.label}" if scheme and scheme.label else "scheme",
            "lair": lair.label if lair else "",
        }

    def say(self, topic: str, who: CharacterWriter | None = None) -> str:
        """Returns words on a topic, about the event's champion unless `who` is given."""
        who = who or self.champion
        return self.picker.say(topic, self.slot_words(who), who.character.pronouns, who.god.id)

    def tell(self, topic: str, who: CharacterWriter | None = None) -> None:
        self.sentences.append(self.say(topic, who))

    def spread(self, topic: str, who: CharacterWriter | None = None) -> None:
        """Sets what its rumour is about."""
        who = who or self.champion
        foe = self.foe if who is self.champion else self.champion
        self._news = News(topic, who.character, foe.character if foe else None, self.place)

    def finish(self) -> Procedure[None]:
        """Tells any fate that it led to, and adds it to the chronicle with its rumour."""
        involved = [self.champion]
        if self.foe is not None and self.foe.is_champion:
            involved.append(self.foe)
        for writer in involved:
            self._tell_fate(writer)
        assert self._news is not None
        campaign = self.draft.base
        record = ChronicleEntry(
            seq=self.seq,
            day=campaign.day,
            text=" ".join(self.sentences),
            about=tuple(writer.id for writer in involved),
            place=self.place.name,
            sides=self.sides,
            off_screen=True,
        )
        gossip = Gossip(self.picker, self.random, self.places, self.others)
        rumour = yield from gossip.rumour_of(self._news, record)
        world = evolve(
            campaign.world,
            rumours=(*campaign.world.rumours, rumour),
            wording_used=tuple(self.picker.used),
        )
        self.draft.base = evolve(campaign, world=world)
        self.draft.add_record(record)

    def _tell_fate(self, writer: CharacterWriter) -> None:
        topic = _FATE_TOPICS.get(writer.state.fate)
        if topic is not None:
            # A fate matters more than whatever came last.
            del self.sentences[_MOST_SENTENCES - 1 :]
            self.tell(topic, writer)
            self.spread(topic, writer)

    def _name_of(self, writer: CharacterWriter) -> str:
        return writer.name if self.sentences else writer.character.full_name

    def _has_band(self, leader: CharacterWriter) -> bool:
        campaign = self.draft.base
        followers = (
            campaign.get(member.id, ChaosCharacter) for member in campaign.under(leader.id)
        )
        warriors = 0
        for follower in followers:
            if follower.role in PEOPLE:
                writer = self.draft.writers.get(follower.id)
                state = writer.state if isinstance(writer, CharacterWriter) else follower.state
                warriors += state.count if state.fate is None else 0
        return warriors >= _LEAST_BAND
