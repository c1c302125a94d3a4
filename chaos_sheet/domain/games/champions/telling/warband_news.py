"""A run of one warband's losses, rewards and newcomers, summed up in a few sentences."""

from collections.abc import Iterator

from attrs import define, field

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Role, StepKind
from chaos_sheet.domain.games.champions.steps import Join
from chaos_sheet.domain.games.champions.telling.deeds import conduct
from chaos_sheet.domain.games.champions.telling.naming import (
    Event,
    changes_in_words,
    count_at,
    count_fallen,
    fallen,
    gains_in_words,
    name_of,
    newcomers,
    ops_of,
    possessive,
    pronouns_at,
    what_it_brought,
)
from chaos_sheet.domain.phrases import capitalised, listed, number_word
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Gain

_MOST_NAMED = 3
"""More followers than this are counted instead of named."""
_GIFTS = (
    "{god} rewarded {him} with {things}.",
    "{god} granted {him} {things}.",
    "From {god}, {he} received {things}.",
    "{god} was pleased with {him}, and sent {things}.",
)
_ATTRIBUTES = (
    "{god} twisted {him} with {things}.",
    "The touch of {god} left {him} with {things}.",
    "{god} marked {him} with {things}.",
)
_FAVOURS = (
    "The Eye of God weighed {him}, and found more use for {his} service.",
    "The Eye of God turned on {him}, but {his} hour had not come.",
)
_SECOND_FAVOUR = "It opened again, and again it spared {him}."
_SPREADINGS = (
    "The change spread to {who}.",
    "Nor did Chaos spare {who}.",
    "{who} did not go untouched.",
    "A little of that favour fell on {who}.",
    "Something of it rubbed off on {who}.",
)
_ARRIVALS = (
    "{who} joined {him}.",
    "{who} came to serve {him}.",
    "Word of {him} drew {who} to {his} banner.",
    "{who} swore to follow {him}.",
)


@define
class WarbandNews:
    """The events of one champion's warband that are told together."""

    champion: ChaosCharacter
    deeds: list[Event] = field(factory=list)
    """The steps that say what he did in a battle."""
    losses: list[Event] = field(factory=list)
    rewards: list[Event] = field(factory=list)
    arrivals: list[Event] = field(factory=list)
    changes: list[Event] = field(factory=list)
    """His followers' rewards, and other small changes to them."""
    gone_wild: list[Event] = field(factory=list)
    _is_named: bool = False

    @property
    def events(self) -> list[Event]:
        return [
            *self.deeds,
            *self.losses,
            *self.rewards,
            *self.arrivals,
            *self.changes,
            *self.gone_wild,
        ]

    @property
    def sums_up_changes(self) -> bool:
        """Whether it says only which followers changed. A change by itself is told in full."""
        return len(self.changes) > 1 or bool(self.rewards)

    @property
    def details(self) -> list[Event]:
        """The events that `text` only sums up."""
        losses = self.losses if len(self.losses) > _MOST_NAMED else []
        changes = self.changes if self.sums_up_changes else []
        return [*losses, *changes, *self.gone_wild]

    def text(self) -> str:
        sentences = [
            *self._deeds(),
            *self._losses(),
            *self._rewards(),
            *self._arrivals(),
            *self._changes(),
        ]
        if self.gone_wild:
            sentences.append(f"With their keeper dead, {self.champion.name}'s Spawn ran wild.")
        return " ".join(map(capitalised, sentences))

    def _fill(self, form: str, seq: int, **words: str) -> str:
        """Fills in a sentence, with his name the first time and his pronouns after that."""
        pronouns = pronouns_at(self.champion, seq)
        name = name_of(self.champion)
        he = pronouns.he if self._is_named else name
        him = pronouns.him if self._is_named else name
        whose = pronouns.his if self._is_named else possessive(name)
        self._is_named = True
        god = self.champion.god.name
        return form.format(he=he, him=him, his=pronouns.his, whose=whose, god=god, **words)

    def _deeds(self) -> Iterator[str]:
        for event in self.deeds:
            for clause in conduct(event):
                yield self._fill("{he} {clause}.", event.step.seq, clause=clause)

    def _losses(self) -> Iterator[str]:
        if not self.losses:
            return
        seq = self.losses[0].step.seq
        phrases = [fallen(event) for event in self.losses]
        if self.losses[0].subject is self.champion:
            self._is_named = True
            yield f"{listed(phrases)} fell."
        elif len(phrases) > _MOST_NAMED:
            total = number_word(sum(map(count_fallen, self.losses)))
            yield self._fill("{he} lost {total} of {his} followers.", seq, total=total)
        else:
            yield self._fill("{he} lost {who}.", seq, who=listed(phrases))

    def _rewards(self) -> Iterator[str]:
        gains: list[Gain] = []
        companions: list[ChaosCharacter] = []
        changes: list[str] = []
        was_spared = False
        for _, step in self.rewards:
            came = [event for event in self.arrivals if event.step.cause == step.seq]
            came = [event for event in came if event.subject.role is not Role.WERE_FORM]
            companions += [event.subject for event in came]
            # A gift of beasts is named by what came, which is not always what its row says.
            sent = {join.gift for event in came for join in ops_of(event.step, Join)}
            for throw in step.throws:
                if throw.set_aside == "Refused.":
                    yield self._fill("{he} refused {gift}.", step.seq, gift=throw.result)
            for gain in ops_of(step, Gain):
                if gain.rule and gain.rule.ref == table_ids.EYE_FAVOUR:
                    form = _SECOND_FAVOUR if was_spared else _FAVOURS[step.seq % len(_FAVOURS)]
                    yield self._fill(form, step.seq)
                    was_spared = True
                elif gain.id not in sent or gain.kind is Kind.ATTRIBUTE:
                    gains.append(gain)
            if not ops_of(step, Gain):
                changes += changes_in_words(step)
        if things := gains_in_words(self.champion, gains, [*newcomers(companions), *changes]):
            forms = _ATTRIBUTES if things.startswith("the attribute") else _GIFTS
            seq = self.rewards[0].step.seq
            yield self._fill(forms[seq % len(forms)], seq, things=things)

    def _arrivals(self) -> Iterator[str]:
        reward_seqs = {step.seq for _, step in self.rewards}
        came = [
            subject
            for subject, step in self.arrivals
            if step.cause not in reward_seqs and subject.role is not Role.WERE_FORM
        ]
        if came:
            seq = came[0].steps[0].seq
            are_people = all(one.role in (Role.CHAMPION, Role.FOLLOWER) for one in came)
            form = _ARRIVALS[seq % len(_ARRIVALS) if are_people else 0]
            yield self._fill(form, seq, who=listed(newcomers(came)))

    def _changes(self) -> Iterator[str]:
        if not self.changes:
            return
        seq = self.changes[0].step.seq
        if not self.sums_up_changes:
            [event] = self.changes
            form = "In {whose} warband, {name} gained {things}."
            yield self._fill(form, seq, name=name_of(event.subject), things=what_it_brought(event))
            return
        changed = {event.subject.id: event for event in self.changes}.values()
        if len(changed) > _MOST_NAMED or not self.rewards:
            total = number_word(sum(count_at(subject, step.seq) for subject, step in changed))
            form = "Chaos worked its changes on {total} of {whose} followers."
            yield self._fill(form, seq, total=total)
        else:
            who = listed([name_of(subject) for subject, _ in changed])
            yield self._fill(_SPREADINGS[seq % len(_SPREADINGS)], seq, who=who)


def is_reward(event: Event) -> bool:
    """Returns whether a step is a reward, the GM's gift, or one of a champion's opening two."""
    step = event.step
    is_opening = step.occasion == "First attribute" or step.occasion.startswith("Mark of ")
    return is_opening or (
        step.kind in (StepKind.REWARD, StepKind.BOON) and event.subject.is_champion
    )
