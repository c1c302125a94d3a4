"""What a hero may do in a combat."""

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
    id: str
    spell: Holding

    def __call__(self, draft: Draft) -> Procedure[str]:
        story = AdventureWriter.of(draft, self.id, Phase.FIGHT)
        rule = self.spell.rule
        if rule is None or self.spell not in castable(story.visit):
            raise RuleError(f"{self.spell.name} cannot be cast now.")
        story.go_on(f"You cast {self.spell.name}")
        story.set(hero=story.hero.without(self.spell))
        story.visit = story.visit.with_bout(cast=(*story.bout.cast, rule))
        yield from mutate(story, rule)
        yield from blast(story, rule)
        yield from carry_on(story)
        return self.id


@frozen
class Strike:
    """The monster's opening blast if it is still to come, or else one round."""

    id: str
    won: bool | None = None
    """For a player who has settled the round by the gamebook's own rule."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        story = AdventureWriter.of(draft, self.id, Phase.FIGHT)
        if story.bout.blast_due:
            story.go_on("The blast")
            yield from opening_blast(story)
        else:
            story.go_on(f"Round {story.bout.rounds + 1}")
            yield from fight_round(story, self.won)
        yield from carry_on(story)
        return self.id


@frozen
class FightOn:
    """To the end."""

    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        story = AdventureWriter.of(draft, self.id, Phase.FIGHT)
        story.go_on("You fight on")
        if story.bout.blast_due:
            yield from opening_blast(story)
        for _ in range(_MOST_ROUNDS):
            if story.visit.phase is not Phase.FIGHT:
                break
            yield from fight_round(story, None)
        yield from carry_on(story)
        return self.id
