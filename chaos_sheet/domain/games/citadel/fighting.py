"""The commands that a hero can use in a combat."""

from attrs import frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.citadel.combat import blast, fight_round, mutate, opening_blast
from chaos_sheet.domain.games.citadel.sides import castable
from chaos_sheet.domain.games.citadel.turns import carry_on
from chaos_sheet.domain.games.citadel.visit import AdventureWriter, Holding, Phase
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import RuleError

_MOST_ROUNDS = 500


@frozen
class Cast:
    """A command that casts a Spell, which uses it up."""

    id: str
    spell: Holding

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = AdventureWriter.of(draft, self.id, Phase.FIGHT)
        rule = self.spell.rule
        if rule is None or self.spell not in castable(writer.visit):
            raise RuleError(f"{self.spell.name} cannot be cast now.")
        writer.go_on(f"You cast {self.spell.name}")
        writer.set(hero=writer.hero.without(self.spell))
        writer.visit = writer.visit.with_bout(cast=(*writer.bout.cast, rule))
        yield from mutate(writer, rule)
        yield from blast(writer, rule)
        yield from carry_on(writer)
        return self.id


@frozen
class Strike:
    """A command that resolves the monster's opening blast if it is due, or else one round."""

    id: str
    won: bool | None = None
    """Whether he won the round, if the player settled it by the gamebook's rule. None rolls it."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = AdventureWriter.of(draft, self.id, Phase.FIGHT)
        yield from _strike(writer, self.won)
        yield from carry_on(writer)
        return self.id


@frozen
class FightOn:
    """A command that fights the combat to its end, with a step for each round."""

    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = AdventureWriter.of(draft, self.id, Phase.FIGHT)
        for _ in range(_MOST_ROUNDS):
            yield from _strike(writer, None)
            if writer.visit.phase is not Phase.FIGHT:
                break
        yield from carry_on(writer)
        return self.id


def _strike(writer: AdventureWriter, won: bool | None) -> Procedure[None]:
    """Writes one step: the monster's opening blast if it is due, or else a round."""
    if writer.bout.blast_due:
        writer.go_on("The blast")
        yield from opening_blast(writer)
    else:
        writer.go_on(f"Round {writer.bout.rounds + 1}")
        yield from fight_round(writer, won)
