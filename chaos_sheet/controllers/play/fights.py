"""The controller of the campaign's fight. Each of its actions is one undo step."""

import re
from collections.abc import Callable, Mapping
from random import Random

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.fights.ending import Ending, ending_of
from chaos_sheet.domain.wfrp.fight.dice import FightDice, TypedDice
from chaos_sheet.domain.wfrp.fight.record import Fight
from chaos_sheet.domain.wfrp.fight.table_fight import TableFight
from chaos_sheet.engine.dice import DiceError
from chaos_sheet.errors import UserError


class FightController:
    """Changes the fight in a document's campaign. An action that raises changes nothing."""

    def __init__(self, document: CampaignDocument) -> None:
        self.document = document

    @property
    def fight(self) -> Fight:
        return encounter.fight_of(self.document.campaign)

    def table(self) -> TableFight:
        """Returns the fight as models, to be read. Changes to them are not kept."""
        return self._table(FightDice(self.document.random))

    def act(self, text: str, action: Callable[[TableFight], object], thrown: str = "") -> None:
        """Carries out an action, with the GM's `thrown` dice first and then rolled ones."""
        dice = TypedDice(self.document.random, _numbers_in(thrown))
        table = self._table(dice)
        action(table)
        if dice.unused:
            table.log.write(f"Dice not needed: {' '.join(map(str, dice.unused))}.")
        self._commit(text, encounter.with_fight(self.document.campaign, table.result()))

    def read_dice(self, action: Callable[[TableFight], object], thrown: str) -> str:
        """Returns in words what an action would take each die for, and which it would roll next."""
        try:
            dice = TypedDice(Random(0), _numbers_in(thrown))
            action(self._table(dice))
        except UserError as error:
            return str(error)
        sentences = [f"{', '.join(dice.used[-3:])}."] if dice.used else []
        if dice.first_rolled:
            sentences.append(f"Next is {dice.first_rolled}.")
        if dice.unused:
            sentences.append(f"Not needed: {' '.join(map(str, dice.unused))}.")
        return " ".join(sentences)

    def tick(self, character: ChaosCharacter, is_there: bool) -> None:
        """Brings a character into the fight with his retinue, or takes them all out.

        The first foe to be ticked brings the party too.
        """
        campaign = self.document.campaign
        numbers = {member.id: 0 for member in campaign.family(character.id)}
        if is_there:
            coming = [character, *encounter.retinue_for_a_fight(campaign, character.id)]
            numbers = {one.id: one.state.count for one in coming if encounter.can_fight(one)}
        if is_there and not self.fight.combatants and not character.is_player:
            numbers |= {player.id: player.state.count for player in encounter.party(campaign)}
        verb = "Add" if is_there else "Remove"
        self.set_numbers(f"{verb} {character.name}", numbers)

    def bring_party(self) -> None:
        """Brings every player character into the fight."""
        players = encounter.party(self.document.campaign)
        self.set_numbers("Bring the party", {player.id: player.state.count for player in players})

    def set_numbers(self, text: str, numbers: Mapping[str, int], side: int | None = None) -> None:
        """Sets how many models of each subject are in the fight, and perhaps their side."""
        self._commit(text, encounter.with_numbers(self.document.campaign, numbers, side))

    def change_side(self, character: ChaosCharacter, side: int) -> None:
        """Puts a character on a side, with those of his retinue who are in the fight."""
        there = encounter.numbers_in(self.fight)
        family = self.document.campaign.family(character.id)
        numbers = {member.id: there[member.id] for member in family if there[member.id]}
        self.set_numbers(f"Change the side of {character.name}", numbers, side)

    def call_off(self) -> None:
        """Ends the fight, and records nothing."""
        self._commit("Call off the fight", encounter.with_fight(self.document.campaign, Fight()))

    def ending(self) -> Ending:
        return ending_of(self.document.campaign, self.document.library, self.table())

    def _table(self, dice: FightDice) -> TableFight:
        return encounter.table_fight(self.document.campaign, self.document.library, dice)

    def _commit(self, text: str, campaign: Campaign) -> None:
        self.document.commit(text, Outcome(campaign, ""))


def _numbers_in(thrown: str) -> list[int]:
    words = [word for word in re.split(r"[\s,;]+", thrown) if word]
    for word in words:
        if not re.fullmatch("[0-9]{1,4}", word):
            raise DiceError(f'"{word}" is no roll. Type each die as a number, with spaces between.')
    return [int(word) for word in words]
