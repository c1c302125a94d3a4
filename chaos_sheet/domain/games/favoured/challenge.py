"""The commands that carry on a guardian's challenge, and end it."""

from attrs import evolve, frozen

from chaos_sheet.domain.asking import choose
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.favoured.combat_round import GUARDIAN, HERO, CombatRound
from chaos_sheet.domain.games.favoured.duellists import guardian_duellist, hero_duellist
from chaos_sheet.domain.games.favoured.series import Challenge, Ending, SeriesWriter
from chaos_sheet.domain.games.favoured.woods import go_past_guardian
from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.domain.words import count
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import RuleError

_MOST_ROUNDS = 50
"""Two home-made creatures may be unable to hurt each other."""


_ENDING_SENTENCES = {
    Ending.GUARDIAN_SLAIN: "{hero} slays {guardian}",
    Ending.GUARDIAN_FLEES: "{guardian} flees from {hero}",
    Ending.HERO_FLEES: "{hero} flees from {guardian}",
    Ending.HERO_SLAIN: "{guardian} slays {hero}",
}


@frozen
class Fight:
    """A command that rolls the challenge to its end, or for so many rounds."""

    id: str
    rounds: int = _MOST_ROUNDS

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = SeriesWriter.of(draft, self.id)
        _begin(writer)
        yield from fight(writer, self.rounds)
        return self.id


@frozen
class EndChallenge:
    """A command that records the end of a challenge that was fought on the table."""

    id: str
    ending: Ending

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = SeriesWriter.of(draft, self.id)
        _begin(writer)
        challenge = _challenge(writer)
        caused = guardian_duellist(challenge).wounds_left
        lost = writer.clash.heroes[challenge.side].wounds_left
        if self.ending is not Ending.GUARDIAN_SLAIN:
            caused = yield from _ask_wounds("How many wounds did he cause?", "wounds", caused)
        if self.ending is not Ending.HERO_SLAIN:
            lost = yield from _ask_wounds("How many wounds did he lose?", "wounds-lost", lost)
        _record_wounds(writer, caused, lost)
        yield from _end(writer, self.ending)
        return self.id


def fight(writer: SeriesWriter, rounds: int = _MOST_ROUNDS) -> Procedure[None]:
    """Fights the open challenge until it ends, or so many rounds have passed."""
    for _ in range(rounds):
        ending = yield from _fight_round(writer)
        if ending:
            yield from _end(writer, ending)
            return


def _challenge(writer: SeriesWriter) -> Challenge:
    if writer.clash.challenge is None:
        raise RuleError("Nobody is facing a guardian.")
    return writer.clash.challenge


def _begin(writer: SeriesWriter) -> None:
    challenge = _challenge(writer)
    hero = writer.clash.heroes[challenge.side]
    search = next(step for step in reversed(writer.subject.steps) if step.clash and not step.cause)
    writer.begin(f"{hero.name} fights the {challenge.guardian.name}", search.seq)


def _ask_wounds(prompt: str, purpose: str, fatal: int) -> Procedure[int]:
    return choose(prompt, purpose, [(number, str(number)) for number in range(max(1, fatal))])


def _fight_round(writer: SeriesWriter) -> Procedure[Ending | None]:
    challenge = _challenge(writer)
    before = hero_duellist(writer.clash.heroes[challenge.side])
    combat = CombatRound(before, guardian_duellist(challenge))
    yield from combat.fight()
    hero, guardian = combat.duellists
    number = challenge.rounds + 1
    writer.rounds.append(" ".join([f"Round {number}.", *combat.sentences]))
    fought = evolve(challenge, rounds=number, frenzied=guardian.is_frenzied)
    writer.clash = evolve(writer.clash, challenge=fought)
    if before.is_frenzied and not hero.is_frenzied:
        writer.revise(challenge.side, frenzy_lost=True)
    _record_wounds(writer, combat.wounds_caused[HERO], combat.wounds_caused[GUARDIAN])
    if not hero.wounds_left:
        return Ending.HERO_SLAIN
    if not guardian.wounds_left:
        return Ending.GUARDIAN_SLAIN
    if combat.fled is None:
        return None
    return Ending.HERO_FLEES if combat.fled == HERO else Ending.GUARDIAN_FLEES


def _record_wounds(writer: SeriesWriter, caused: int, lost: int) -> None:
    challenge = _challenge(writer)
    hero = writer.clash.heroes[challenge.side]
    writer.revise(
        challenge.side,
        wounds_caused=hero.wounds_caused + caused,
        wounds_lost=hero.wounds_lost + lost,
    )
    wounded = evolve(challenge, wounds_lost=challenge.wounds_lost + caused)
    writer.clash = evolve(writer.clash, challenge=wounded)


def _end(writer: SeriesWriter, ending: Ending) -> Procedure[None]:
    challenge = _challenge(writer)
    hero = writer.clash.heroes[challenge.side]
    writer.clash = evolve(writer.clash, challenge=None)
    writer.ending = ending
    guardian = guardian_duellist(challenge).name
    sentence = capitalised(_ENDING_SENTENCES[ending].format(hero=hero.name, guardian=guardian))
    if ending is Ending.HERO_SLAIN:
        writer.revise(challenge.side, slain=True)
        writer.note(f"{sentence}, which ends the game.")
    elif hero.wounds_lost:
        writer.note(f"{sentence}. He has {count(hero.wounds_left, 'wound')} left.")
    else:
        writer.note(f"{sentence}.")
    if ending in (Ending.GUARDIAN_SLAIN, Ending.GUARDIAN_FLEES):
        yield from go_past_guardian(writer, challenge)
