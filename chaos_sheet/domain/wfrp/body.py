"""What a character's body lets him use, and which of its features others have replaced."""

from collections.abc import Collection

from chaos_sheet.domain.wfrp.effects import Armour, Attack
from chaos_sheet.domain.wfrp.enums import AttackSkill, Kind, Tag
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.wfrp.state import CharacterState, Holding, cached_until_changed

_ONLY_ONE = (
    Tag.SOLID,
    Tag.FACE,
    Tag.HEAD,
    Tag.EYES,
    Tag.SKIN,
    Tag.BUILD,
    Tag.SIZE,
    Tag.STRIDE,
    Tag.FEET,
)
"""He has only one of each, so only the latest holding with the tag shows."""
_HIDDEN_BY = {
    Tag.SKIN: Tag.SOLID,
    Tag.FLESH: Tag.SOLID,
    Tag.ON_FACE: Tag.NO_FACE,
    Tag.ON_HEAD: Tag.NO_HEAD,
    Tag.ON_BODY: Tag.NO_BODY,
    Tag.BUILD: Tag.NO_BODY,
    Tag.HEAD: Tag.NO_BODY,
}
_LOST_TO = {Tag.ON_ARMS: Tag.NO_ARMS, Tag.ON_LEGS: Tag.LEGS}
_MOST_INT_WHEN_DULL = 10


class Body:
    """Answers questions about a state as it is now. Make another if the state changes.

    Each answer is the name of the gift or attribute that is the cause, or "" if there is none.
    """

    def __init__(self, state: CharacterState) -> None:
        self._state = state
        self._tagged = _holdings_by_tag(state)

    def lost_to(self, holding: Holding) -> str:
        """Returns what has taken the limbs that a feature is on."""
        for whole, tags in self._wholes_and_tags(holding):
            for tag, cause_tag in _LOST_TO.items():
                if tag in tags and (cause := self._latest_other(cause_tag, whole)):
                    return cause
            if Tag.LEGS in tags and (cause := self._latest_other(Tag.LEGS, whole)):
                return cause
        return ""

    def hidden_by(self, holding: Holding) -> str:
        """Returns what keeps a feature from showing, though it may still have its effect."""
        if holding.kind is Kind.TRAIT:
            # A trait is a rule, and has nothing to show.
            return ""
        for whole, tags in self._wholes_and_tags(holding):
            for tag, cause_tag in _HIDDEN_BY.items():
                if tag in tags and (cause := self._latest_other(cause_tag, whole)):
                    return cause
            for tag in _ONLY_ONE:
                if tag in tags and (cause := self._latest_other(tag, whole)):
                    return cause
        return ""

    def why_no_weapons(self) -> str:
        """Returns what stops him holding any weapon."""
        return self._first(Tag.NO_WEAPONS) or self._why_too_dull()

    def why_no_spells(self) -> str:
        """Returns what stops him casting any spell."""
        if cause := self._first(Tag.NO_SPELLS) or self._why_too_dull():
            return cause
        has_lost_his_mind = self._state.value(Stat.INT) == 0 and self._state.start[Stat.INT] > 0
        return "Int 0" if has_lost_his_mind else ""

    def why_one_hand(self) -> str:
        """Returns what has left him with only one hand."""
        return self._first(Tag.ONE_HAND)

    def blocked_by(self, holding: Holding) -> str:
        """Returns what stops him using a weapon, a natural attack or a piece of armour."""
        is_mundane = holding.kind is Kind.TRAPPING
        if is_mundane and (cause := self._first(Tag.NO_GEAR)):
            return cause
        if holding.tagged(Tag.SHIELD):
            return self.why_no_weapons() or self._why_no_hand_for_shield()
        if holding.is_weapon:
            needs_both_hands = any(
                isinstance(effect, Attack) and effect.two_handed for effect in holding.lasting
            )
            return self.why_no_weapons() or (self.why_one_hand() if needs_both_hands else "")
        is_armour = holding.tagged(Tag.LEATHER) or any(
            isinstance(effect, Armour) for effect in holding.lasting
        )
        if is_mundane and is_armour:
            return self._first(Tag.NO_ARMOUR) or self._suit_worn_instead(holding)
        return self.lost_to(holding)

    def why_not_wielded(self, whole: Holding) -> str:
        """Returns what stops him using the weapon that is a part of this holding."""
        for part in self._state.parts(whole):
            if part.is_weapon:
                return self.blocked_by(part)
        return ""

    def can_use(self, holding: Holding) -> bool:
        """Returns whether a holding's rule applies, given his body and his mind."""
        if holding.kind is Kind.SPELL:
            return not self.why_no_spells()
        root = self._state.root(holding)
        # A creature's own rules do not depend on the weapon that its entry gives it.
        is_part_of_weapon = root.is_weapon and root.kind is not Kind.POWER
        if is_part_of_weapon and self.blocked_by(root):
            return False
        return not (self.blocked_by(holding) or self.why_not_wielded(root))

    def has_trait(self, ref: str) -> bool:
        """Returns whether he has a trait from something that he can use."""
        return self._state.held[ref] > 0 and any(map(self.can_use, self._state.holdings_of(ref)))

    def traits(self) -> list[Holding]:
        """Returns the traits that apply and have a text, one of each name."""
        held = self._state.of_kind(Kind.TRAIT)
        if self._first(Tag.NO_WEAPONS):
            held = [trait for trait in held if not trait.tagged(Tag.ONE_HAND)]
        by_name = {trait.name: trait for trait in held if trait.text and self.can_use(trait)}
        return list(by_name.values())

    def _why_too_dull(self) -> str:
        if Tag.DULL in self._tagged and self._state.value(Stat.INT) <= _MOST_INT_WHEN_DULL:
            return self._first(Tag.DULL)
        return ""

    def _why_no_hand_for_shield(self) -> str:
        cause = self.why_one_hand()
        if not cause:
            return ""
        for holding, attack in self._state.lasting(Attack):
            is_hand_weapon = attack.weapon and attack.skill is AttackSkill.WS
            if is_hand_weapon and not holding.tagged(Tag.SHIELD) and not self.blocked_by(holding):
                return cause
        return ""

    def _suit_worn_instead(self, armour: Holding) -> str:
        if not armour.is_suit:
            for holding, effect in self._state.lasting(Armour):
                if effect.suit:
                    return self._state.root(holding).name
        return ""

    def _first(self, tag: Tag) -> str:
        for cause in self._tagged.get(tag, ()):
            if not self.lost_to(cause):
                return self._state.root(cause).name
        return ""

    def _latest_other(self, tag: Tag, holding: Holding) -> str:
        """Returns the source of the latest holding with a tag, unless that is this holding's."""
        if tag not in self._tagged:
            return ""
        cause = self._state.root(self._tagged[tag][-1])
        return "" if cause is self._state.root(holding) else cause.name

    def _wholes_and_tags(self, holding: Holding) -> list[tuple[Holding, Collection[str]]]:
        """Returns a holding and all that it is a part of, each with its tags, if it has any."""
        wholes = [holding]
        while wholes[-1].within is not None:
            wholes.append(self._state.ever_held[wholes[-1].within])
        return [(whole, whole.rule.tags) for whole in wholes if whole.rule and whole.rule.tags]


@cached_until_changed
def _holdings_by_tag(state: CharacterState) -> dict[str, list[Holding]]:
    by_tag: dict[str, list[Holding]] = {}
    for holding in state.holdings.values():
        if holding.rule is not None:
            for tag in holding.rule.tags:
                by_tag.setdefault(tag, []).append(holding)
    return by_tag
