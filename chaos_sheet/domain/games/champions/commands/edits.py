"""The GM's own hand. Each edit is a step, so it never overwrites a reward."""

from math import floor

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.character import ChaosCharacter, Rival
from chaos_sheet.domain.games.champions.commands.career import new_day
from chaos_sheet.domain.games.champions.house_rules import GAME, HouseRules, cap_note
from chaos_sheet.domain.games.champions.rules.creation import receive_by_name
from chaos_sheet.domain.games.champions.rules.mutations import lose
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.steps import CountGift
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Cap, Change, How, Reword
from chaos_sheet.domain.wfrp.profile import CAPS, Stat
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import RuleError

BY_HAND = "By hand"


@frozen
class Edit:
    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = CharacterWriter.of(draft, RULEBOOK, self.id)
        writer.begin(BY_HAND)
        yield from self.write(writer) or ()
        yield from writer.close()
        return self.id

    def write(self, writer: CharacterWriter) -> Procedure[None] | None:
        raise NotImplementedError


@frozen
class Adjust(Edit):
    """Bring a characteristic to a value by adding the difference."""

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
        writer.do(Change(self.stat, How.ADD, difference, BY_HAND, fatal=True))


@frozen
class Give(Edit):
    kind: Kind
    name: str
    text: str = ""

    def write(self, writer: CharacterWriter) -> Procedure[None]:
        if self.kind is Kind.GIFT:
            writer.do(CountGift())
        return receive_by_name(writer, self.kind, self.name, self.text)


@frozen
class TakeAway(Edit):
    """Things held go; what a reward did to the profile and the count of gifts stays."""

    holdings: tuple[int, ...]

    def write(self, writer: CharacterWriter) -> None:
        for holding in self.holdings:
            held = writer.state.holdings[holding]
            if held.kind is Kind.GIFT and held.rule is None:
                writer.do(CountGift(-1))
            lose(writer, holding)


@frozen
class Recount(Edit):
    gifts: int

    def write(self, writer: CharacterWriter) -> None:
        writer.do(CountGift(self.gifts - writer.state.gifts))
        writer.note(f"Gifts now count as {self.gifts}.")


@frozen
class Rewrite(Edit):
    holdings: tuple[int, ...]
    name: str
    text: str

    def write(self, writer: CharacterWriter) -> None:
        for holding in self.holdings:
            writer.do(Reword(holding, self.name, self.text))


@frozen
class SetHouseRules:
    rules: HouseRules
    year: int

    def __call__(self, draft: Draft) -> Procedure[str]:
        draft.base = evolve(draft.base.with_house_rules(GAME, self.rules), year=self.year)
        for each in draft.base.every(ChaosCharacter):
            if each.state.capped != self.rules.capped:
                note = cap_note(self.rules.capped)
                CharacterWriter.of(draft, RULEBOOK, each.id).write(
                    "House rule", None, Cap(self.rules.capped), note=note
                )
        yield from new_day(draft)
        return ""


def set_rivalry(campaign: Campaign, one: str, other: str, arch_enemy: bool | None) -> Campaign:
    """It always goes both ways. None ends it."""
    for id, rival in ((one, other), (other, one)):
        character = campaign.get(id, ChaosCharacter)
        rivals = tuple(each for each in character.rivals if each.id != rival)
        added = () if arch_enemy is None else (Rival(rival, arch_enemy),)
        campaign = campaign.with_subjects(evolve(character, rivals=rivals + added))
    return campaign
