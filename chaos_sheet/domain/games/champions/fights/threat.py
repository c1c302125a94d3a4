"""The question "how would this fight go?", and its answer in words."""

from collections.abc import Sequence

from attrs import frozen

from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights.encounter import check_size, fighters_of
from chaos_sheet.domain.wfrp.fight.counted import uncounted
from chaos_sheet.domain.wfrp.fight.dangers import dangers
from chaos_sheet.domain.wfrp.fight.estimate import Estimate
from chaos_sheet.domain.wfrp.fight.fighter import Fighter


@frozen
class Matchup:
    """The two sides of a fight, each with a character once for each of his models."""

    party: Sequence[ChaosCharacter]
    foes: Sequence[ChaosCharacter]

    def __attrs_post_init__(self) -> None:
        check_size(len(self.party) + len(self.foes))

    @property
    def fighters(self) -> tuple[list[Fighter], list[Fighter]]:
        return fighters_of(self.party), fighters_of(self.foes)

    def dangers(self) -> list[str]:
        return dangers(*self.fighters)

    def uncounted(self) -> list[str]:
        """Returns the name of each rule, on either side, that an estimate does not count."""
        characters = {character.id: character for character in (*self.foes, *self.party)}
        names = {name for character in characters.values() for name in uncounted(character.state)}
        return sorted(names, key=str.casefold)


def chance_in_words(estimate: Estimate) -> str:
    """Returns the party's chance, such as "62% (± 3)"."""
    return f"{estimate.chance:.0%} (± {max(1, round(100 * estimate.margin))})"


def estimate_in_words(estimate: Estimate, party_size: int, who: str = "The party") -> str:
    runs = estimate.runs
    fallen = estimate.fallen
    rounds = estimate.rounds
    sentences = [
        f"{who} wins {chance_in_words(estimate)}.",
        f"On average {fallen.mean(runs):.1f} (± {fallen.margin(runs):.1f}) of {party_size} fall,",
        f"and it takes {rounds.mean(runs):.1f} (± {rounds.margin(runs):.1f}) rounds.",
    ]
    if estimate.draws >= runs / 50:
        sentences.append(f"It is a draw {estimate.draws / runs:.0%} of the time.")
    return " ".join(sentences)
