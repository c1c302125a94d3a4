"""What is true of a champion now, for the needs and slots of his story."""

from collections.abc import Container, Iterator
from functools import cached_property
from itertools import accumulate

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import PEOPLE, Fate, Role
from chaos_sheet.domain.games.champions.princes_table import reigning_sponsor
from chaos_sheet.domain.games.champions.story.templates import Need, Slot
from chaos_sheet.domain.phrases import number_word, with_article
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.effects import Attack
from chaos_sheet.domain.wfrp.enums import Affected, AttackSkill, Blows, Kind, Location, Moment, Sex
from chaos_sheet.domain.wfrp.fight.fighter import KnownSpell, Weapon
from chaos_sheet.domain.wfrp.fight_effects import FightRule
from chaos_sheet.domain.wfrp.profile import Stat

_NAMES_OF_ATTACKS = {"claw": "claws", "stamp": "feet", "bite": "teeth"}
"""Attacks whose names do not read well after "his"."""
_LEAST_INT_TO_SPEAK = 6
_AVERAGE_DIE = 3.5


class Facts:
    """Answers questions about one champion. Each answer is worked out when first wanted."""

    def __init__(self, campaign: Campaign, champion: ChaosCharacter) -> None:
        self._campaign = campaign
        self.champion = champion
        self._state = champion.state
        self._slots: dict[str, str] = {}

    @property
    def sponsor(self) -> ChaosCharacter | None:
        return reigning_sponsor(self._campaign, self._state.sponsor)

    def meets(self, need: str) -> bool:
        """Returns whether he meets any need but for a career, which takes the tables to tell."""
        kind, _, id = need.partition(":")
        if kind == "race":
            return self.champion.creature.id == id
        if kind == "attribute":
            holdings = self._state.holdings_of(f"{table_ids.ATTRIBUTES}/{id}")
            body = self._body
            return any(not (body.hidden_by(held) or body.lost_to(held)) for held in holdings)
        return self._meets_plain(need)

    def words_for(self, slot: str) -> str:
        """Returns what he has for a slot, or "" if he has nothing."""
        if slot not in self._slots:
            self._slots[slot] = self._work_out(slot)
        return self._slots[slot]

    def _meets_plain(self, need: str) -> bool:
        match need:
            case Need.FOLLOWERS:
                return self._has_followers
            case Need.ALONE:
                return not (self._people or self._beasts)
            case Need.MOUNTED:
                return bool(self.words_for(Slot.MOUNT))
            case Need.FLIES:
                return self._body.has_trait(table_ids.FLIGHT)
            case Need.RANGED:
                return bool(self.words_for(Slot.MISSILE))
            case Need.SPEECH:
                has_wits = self._state.value(Stat.INT) >= _LEAST_INT_TO_SPEAK
                return has_wits and self._state.fate is not Fate.SPAWN
            case Need.HANDS:
                return not self._body.why_no_weapons()
        return self._meets_as_a_fighter(need)

    def _meets_as_a_fighter(self, need: str) -> bool:
        """Answers the needs that take his figures for a fight, which are slow to work out."""
        fighter = self.champion.fighter
        match need:
            case Need.WIZARD:
                return bool(fighter.spells)
            case Need.NO_MAGIC:
                return not (fighter.spells or self._state.magic_level)
            case Need.ARMOURED:
                return bool(fighter.metal_armour[Location.BODY] or fighter.armour_against_spells)
            case Need.FRENZY:
                return fighter.may_frenzy
            case Need.FEAR:
                return fighter.fear is not None
        return False

    def _work_out(self, slot: str) -> str:
        match slot:
            case Slot.NAME:
                return self.champion.name
            case Slot.GOD:
                return (self.sponsor or self.champion.god).name
            case Slot.CAREER:
                return self._last_career()
            case Slot.A_CAREER:
                return self._last_career() and with_article(self._last_career())
            case Slot.WEAPON:
                return self._name_of(self._main_attack())
            case Slot.SECOND_ATTACK:
                return self._name_of(self._second_attack())
            case Slot.BLOWS:
                return self._blows()
            case Slot.MISSILE:
                return self._name_of(self._missile())
            case Slot.POWER:
                return self._power()
            case Slot.SPELL:
                return _best_spell(list(self.champion.fighter.spells))
            case Slot.BATTLE_SPELL:
                return self._battle_spell()
            case Slot.FOLLOWERS:
                return self._followers()
            case Slot.BEASTS:
                return self._chief_beasts()
            case Slot.MOUNT:
                return self._mount()
        return ""

    @cached_property
    def _body(self) -> Body:
        return Body(self._state)

    def _last_career(self) -> str:
        champion = self.champion
        if champion.past is not None:
            return ""
        if not champion.careers:
            return _in_prose(champion.career)
        last = champion.careers[-1]
        has_womans_name = champion.sex is Sex.FEMALE and last.womans_name
        return _in_prose(last.womans_name if has_womans_name else last.name)

    def _name_of(self, weapon: Weapon | None) -> str:
        if weapon is None:
            return ""
        name = _in_prose(weapon.name.partition(" (")[0])
        if name == "gore":
            sources = [
                f"{holding.text} {holding.rule.looks if holding.rule else ''}".lower()
                for holding, attack in self._state.lasting(Attack)
                if attack.name == weapon.name
            ]
            return "tusks" if all("tusk" in source for source in sources) else "horns"
        return _NAMES_OF_ATTACKS.get(name, name)

    def _main_attack(self) -> Weapon | None:
        if self._state.value(Stat.A) < 1:
            return None
        for weapon in self.champion.fighter.weapons:
            if weapon.is_melee and not weapon.is_unarmed and weapon.blows is not Blows.SPECIAL:
                return weapon
        return None

    def _blows(self) -> str:
        """Returns how many blows his main attack has, if it has several."""
        main = self._main_attack()
        if main is None or main.blows is not Blows.ANY:
            return ""
        blows = self.champion.fighter.shared_blows + main.own_blows
        return f"{number_word(blows)} blows" if blows > 1 else ""

    def _second_attack(self) -> Weapon | None:
        """Returns a natural attack that he makes besides his main one."""
        for weapon in self.champion.fighter.weapons:
            is_extra = weapon.own_blows or weapon.blows is Blows.FREE
            if (
                weapon.is_melee
                and is_extra
                and self._name_of(weapon) != self.words_for(Slot.WEAPON)
            ):
                return weapon
        return None

    def _missile(self) -> Weapon | None:
        missiles = [
            weapon
            for weapon in self.champion.fighter.weapons
            if weapon.skill is not AttackSkill.WS
            and (weapon.uses or weapon.blows is Blows.ANY)
            and weapon.hit > 0
        ]
        return max(
            missiles,
            key=lambda weapon: weapon.hit * ((weapon.damage or 0) + _AVERAGE_DIE),
            default=None,
        )

    def _power(self) -> str:
        """Returns an attribute that works on his foes each round."""
        attributes = {attribute.name for attribute in self._state.of_kind(Kind.ATTRIBUTE)}
        for held in self.champion.fighter.rules.get(Moment.EACH_TURN, ()):
            if held.rule.to is not Affected.SELF and held.name in attributes:
                return _in_prose(held.name)
        return ""

    def _battle_spell(self) -> str:
        fighter = self.champion.fighter
        if self.champion.god.abhors_magic:
            return ""
        affordable = [spell for spell in fighter.spells if spell.cost <= fighter.magic_points]
        return _best_spell([spell for spell in affordable if _is_for_battle(spell)])

    def _living(self, roles: Container[Role]) -> Iterator[ChaosCharacter]:
        """Yields those of his retinue who have these roles, working out no other's state."""
        for subject in self._campaign.all_under(self.champion.id):
            follower = self._campaign.get(subject.id, ChaosCharacter)
            if follower.role not in roles:
                continue
            if follower.state.count and follower.state.fate is not Fate.DEAD:
                yield follower

    def _each_person(self) -> Iterator[ChaosCharacter]:
        return (person for person in self._living(PEOPLE) if person.state.fate is not Fate.SPAWN)

    @cached_property
    def _people(self) -> list[ChaosCharacter]:
        return list(self._each_person())

    @cached_property
    def _has_followers(self) -> bool:
        """Whether at least two people follow him."""
        running_totals = accumulate(person.state.count for person in self._each_person())
        return any(total >= 2 for total in running_totals)

    @cached_property
    def _beasts(self) -> list[ChaosCharacter]:
        return [
            follower
            for follower in self._living((Role.BEAST, Role.SPAWN, *PEOPLE))
            if follower.role is Role.BEAST or follower.state.fate is Fate.SPAWN
        ]

    def _followers(self) -> str:
        """Returns what his largest unit is, if at least two people follow him."""
        if not self._has_followers:
            return ""
        largest = max(self._people, key=lambda follower: follower.state.count)
        if largest.state.count == 1 or not largest.creature.plural:
            return "followers"
        if largest.creature.name == "Human":
            return "warriors"
        return _in_prose(largest.creature.plural)

    def _chief_beasts(self) -> str:
        if not self._beasts:
            return ""
        largest = max(self._beasts, key=lambda beast: (beast.state.count, beast.role is Role.BEAST))
        if largest.state.fate is Fate.SPAWN:
            return "Spawn"
        creature = largest.creature
        are_several = (
            sum(beast.state.count for beast in self._beasts if beast.creature == creature) > 1
        )
        return _in_prose(creature.plural if are_several and creature.plural else creature.name)

    def _mount(self) -> str:
        for follower in self._living((Role.MOUNT,)):
            if follower.owner == self.champion.id:
                return _in_prose(follower.creature.name)
        return ""


def _is_for_battle(spell: KnownSpell) -> bool:
    if spell.entry is None:
        return False
    rules = [effect for effect in spell.entry.effects if isinstance(effect, FightRule)]
    has_effect = any(rule.on is Moment.CAST and not (rule.heals or rule.against) for rule in rules)
    # A spell that lasts and can also strike, such as Move Object, is a tool before it is a weapon.
    is_missile = spell.entry.strength is not None and spell.entry.duration == "Instant"
    return has_effect or is_missile


def _best_spell(spells: list[KnownSpell]) -> str:
    """Returns the name of a spell that wounds, or else of one of his highest level."""

    def worth(spell: KnownSpell) -> tuple[int, int]:
        return (spell.entry.strength or 0, spell.entry.level) if spell.entry else (0, 0)

    return max(spells, key=worth).name if spells else ""


def _in_prose(name: str) -> str:
    """Returns a name as a sentence has it: "Chaos hounds", but "Disc of Tzeentch"."""
    return name if " of " in name else name.lower().replace("chaos", "Chaos")
