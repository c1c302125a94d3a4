"""Commands for the GM's manual edits. Each is a new step, so it never overwrites a reward."""

from math import floor

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.character import ChaosCharacter, Rival
from chaos_sheet.domain.games.champions.house_rules import GAME, HouseRules, cap_note
from chaos_sheet.domain.games.champions.rules.battles import record_hurts
from chaos_sheet.domain.games.champions.rules.catalogues import receive_by_name
from chaos_sheet.domain.games.champions.rules.mutations import lose
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.steps import CountGift
from chaos_sheet.domain.wfrp.effects import Attack
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Cap, Change, ChangeMode, Reword, SetAttack
from chaos_sheet.domain.wfrp.profile import CAPS, Stat
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import RuleError

BY_HAND = "By hand"


@frozen
class Edit:
    """A command that writes one "By hand" step for the character with this id."""

    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = CharacterWriter.of(draft, RULEBOOK, self.id)
        writer.begin(BY_HAND)
        procedure = self.write(writer)
        if procedure is not None:
            yield from procedure
        yield from writer.close()
        return self.id

    def write(self, writer: CharacterWriter) -> Procedure[None] | None:
        """Adds the edit to the open step. Returns a procedure if there is more to run."""
        raise NotImplementedError


@frozen
class Adjust(Edit):
    """An edit that brings a characteristic to a value by adding the difference."""

    stat: Stat
    value: int

    def write(self, writer: CharacterWriter) -> None:
        state = writer.state
        if lock := state.locks.get(self.stat):
            raise RuleError(f"{lock.because} fixes {self.stat}. Remove it to change {self.stat}.")
        if state.capped and self.value > CAPS.get(self.stat, self.value):
            raise RuleError(f"A house rule caps {self.stat} at {CAPS[self.stat]}.")
        bonuses = sum(bonus.amount for _, bonus in state.bonuses(self.stat))
        difference = self.value - floor(state.innate[self.stat] + bonuses)
        writer.do(Change(self.stat, ChangeMode.ADD, difference, BY_HAND, fatal=True))


@frozen
class Give(Edit):
    """An edit that gives him something by name, from the catalogue if it is there."""

    kind: Kind
    name: str
    text: str = ""

    def write(self, writer: CharacterWriter) -> Procedure[None]:
        if self.kind is Kind.GIFT:
            writer.do(CountGift())
        return receive_by_name(writer, self.kind, self.name, self.text)


@frozen
class TakeAway(Edit):
    """An edit that removes holdings.

    What a reward did to his profile and his count of gifts stays. Only a gift that has no rule,
    having been given by hand, comes off the count.
    """

    holdings: tuple[int, ...]

    def write(self, writer: CharacterWriter) -> None:
        for holding_id in self.holdings:
            holding = writer.state.holdings[holding_id]
            if holding.kind is Kind.GIFT and holding.rule is None:
                writer.do(CountGift(-1))
            lose(writer, holding_id)


@frozen
class Heal(Edit):
    """An edit that gives back the W that he lost in fights. His other injuries stay."""

    def write(self, writer: CharacterWriter) -> None:
        record_hurts(writer, ())


@frozen
class Recount(Edit):
    """An edit that sets his count of gifts."""

    gifts: int

    def write(self, writer: CharacterWriter) -> None:
        writer.do(CountGift(self.gifts - writer.state.gifts))
        writer.note(f"Gifts now count as {self.gifts}.")


@frozen
class Rewrite(Edit):
    """An edit that changes the name and text of holdings."""

    holdings: tuple[int, ...]
    name: str
    text: str

    def write(self, writer: CharacterWriter) -> None:
        for holding in self.holdings:
            writer.do(Reword(holding, self.name, self.text))


@frozen
class AddAttack(Edit):
    """An edit that gives him an attack of the GM's own.

    It joins a holding of the same name that has none, such as a trapping that was typed in.
    """

    attack: Attack

    def write(self, writer: CharacterWriter) -> None:
        attack = self.attack
        for holding in writer.state.holdings.values():
            has_attack = any(isinstance(effect, Attack) for effect in holding.lasting)
            if holding.name.casefold() == attack.name.casefold() and not has_attack:
                writer.do(SetAttack(holding.id, attack=attack))
                return
        kind = Kind.TRAPPING if attack.weapon else Kind.POWER
        writer.gain(kind, name=attack.name, lasting=(attack,))


@frozen
class ChangeAttack(Edit):
    """An edit that replaces the attack called `name` in a holding, or with None takes it away."""

    holding: int
    name: str
    attack: Attack | None

    def write(self, writer: CharacterWriter) -> None:
        state = writer.state
        holding = state.holdings[self.holding]
        is_only_the_attack = holding.kind is Kind.TRAPPING or (
            holding.rule is None and not holding.text and holding.kind is Kind.POWER
        )
        if self.attack is None and is_only_the_attack:
            lose(writer, holding.id)
            return
        writer.do(SetAttack(holding.id, self.name, self.attack))
        if self.attack and is_only_the_attack and self.attack.name != self.name:
            writer.do(Reword(holding.id, self.attack.name, holding.text))
        if not holding.is_weapon:
            self._change_namesakes(writer)

    def _change_namesakes(self, writer: CharacterWriter) -> None:
        """Changes his other natural attacks of that name, which the sheet shows as the same one."""
        for holding, attack in list(writer.state.lasting(Attack)):
            if holding.id != self.holding and attack.name == self.name and not attack.weapon:
                writer.do(SetAttack(holding.id, self.name, self.attack))


@frozen
class SetHouseRules:
    """A command that sets the house rules, and applies them."""

    rules: HouseRules

    def __call__(self, draft: Draft) -> Procedure[str]:
        draft.base = draft.base.with_house_rules(GAME, self.rules)
        for character in draft.base.every(ChaosCharacter):
            if character.state.capped != self.rules.capped:
                note = cap_note(self.rules.capped)
                writer = CharacterWriter.of(draft, RULEBOOK, character.id)
                writer.write("House rule", None, Cap(self.rules.capped), note=note)
        yield from ()
        return ""


def set_rivalry(
    campaign: Campaign, first_id: str, second_id: str, arch_enemy: bool | None
) -> Campaign:
    """Returns the campaign with two champions as each other's rivals.

    If `arch_enemy` is None, their rivalry is ended instead.
    """
    for character_id, rival_id in ((first_id, second_id), (second_id, first_id)):
        character = campaign.get(character_id, ChaosCharacter)
        rivals = [rival for rival in character.rivals if rival.id != rival_id]
        if arch_enemy is not None:
            rivals.append(Rival(rival_id, arch_enemy))
        campaign = campaign.with_subjects(evolve(character, rivals=tuple(rivals)))
    return campaign
