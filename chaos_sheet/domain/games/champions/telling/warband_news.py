"""A run of one warband's losses, rewards and newcomers, summed up in a few sentences."""

from collections.abc import Iterator

from attrs import define, field

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Role, StepKind
from chaos_sheet.domain.games.champions.steps import Join
from chaos_sheet.domain.games.champions.telling.deeds import conduct
from chaos_sheet.domain.games.champions.telling.naming import (
    ToldStep,
    all_fallen,
    changes_in_words,
    count_at,
    count_fallen,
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
_MOST_GAINS_TOLD = 3
"""If his followers gained more different things than this, they all fold away."""
_GIFTS = (
    "{god} rewarded {him} with {things}.",
    "{god} granted {him} {things}.",
    "From {god}, {he} received {things}.",
    "The favour of {god} brought {him} {things}.",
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
    deeds: list[ToldStep] = field(factory=list)
    """The steps that say what he did in a battle."""
    losses: list[ToldStep] = field(factory=list)
    rewards: list[ToldStep] = field(factory=list)
    arrivals: list[ToldStep] = field(factory=list)
    changes: list[ToldStep] = field(factory=list)
    """His followers' rewards, and other small changes to them."""
    gone_wild: list[ToldStep] = field(factory=list)
    _is_named: bool = False

    @property
    def events(self) -> list[ToldStep]:
        return [
            *self.deeds,
            *self.losses,
            *self.rewards,
            *self.arrivals,
            *self.changes,
            *self.gone_wild,
        ]

    @property
    def details(self) -> list[ToldStep]:
        """The events that `text` only sums up, or leaves out."""
        losses = self.losses if len(all_fallen(self.losses)) > _MOST_NAMED else []
        are_told_in_full = len(self._changed_by_gain()) <= _MOST_GAINS_TOLD and all(
            len(changed) <= _MOST_NAMED for changed in self._changed_by_gain().values()
        )
        return [*losses, *([] if are_told_in_full else self.changes), *self.gone_wild]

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
        phrases = all_fallen(self.losses)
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

    def _changed_by_gain(self) -> dict[str, list[ToldStep]]:
        """Returns the last change of each follower, under the words for all that he gained."""
        by_follower: dict[str, list[ToldStep]] = {}
        for event in self.changes:
            by_follower.setdefault(event.subject.id, []).append(event)
        by_gain: dict[str, list[ToldStep]] = {}
        for events in by_follower.values():
            by_gain.setdefault(what_it_brought(*events), []).append(events[-1])
        return by_gain

    def _changes(self) -> Iterator[str]:
        by_gain = self._changed_by_gain()
        if not by_gain or len(by_gain) > _MOST_GAINS_TOLD:
            return
        clauses = []
        for things, changed in by_gain.items():
            if len(changed) > _MOST_NAMED:
                total = sum(count_at(subject, step.seq) for subject, step in changed)
                who = f"{number_word(total)} followers"
            else:
                who = listed([name_of(subject) for subject, _ in changed])
            clauses.append(f"{who} gained {things}")
        needs_opening = not self._is_named or clauses[0][0].isdigit()
        form = "In {whose} warband, {clauses}." if needs_opening else "{clauses}."
        yield self._fill(form, self.changes[0].step.seq, clauses="; ".join(clauses))


def is_reward(event: ToldStep) -> bool:
    """Returns whether a step is a reward, the GM's gift, or one of a champion's opening two."""
    step = event.step
    is_opening = step.occasion == "First attribute" or step.occasion.startswith("Mark of ")
    return is_opening or (
        step.kind in (StepKind.REWARD, StepKind.BOON) and event.subject.is_champion
    )
