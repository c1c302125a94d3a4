"""The game's enums. Their values are spelt as in table and campaign files."""

from enum import StrEnum


class Role(StrEnum):
    """A character's place in a warband. The order is their order of precedence."""

    CHAMPION = "champion"
    FOLLOWER = "follower"
    MOUNT = "mount"
    BEAST = "beast"
    FAMILIAR = "familiar"
    WERE_FORM = "were-form"
    SPAWN = "spawn"


PEOPLE = frozenset({Role.CHAMPION, Role.FOLLOWER})
"""The roles that can hold a gift, handle a beast or lead."""


class Fate(StrEnum):
    """The way in which a career ends."""

    DAEMON_PRINCE = "daemon-prince"
    SPAWN = "spawn"
    SKELETON = "skeleton"
    DEAD = "dead"


class ProcedureName(StrEnum):
    """The procedures that a row may run."""

    DAEMON_WEAPON = "daemon-weapon"
    STEED = "steed"
    HOUNDS = "hounds"
    SPAWN_PACK = "spawn-pack"
    SHARE_FRENZY = "share-frenzy"
    GIFT_OF_THE_GODS = "gift-of-the-gods"
    CHAOS_REWARD = "chaos-reward"
    EYE_OF_GOD = "eye-of-god"
    PATRONS_FAVOUR = "patrons-favour"
    MAGIC_LEVEL = "magic-level"
    LOSE_MAGIC_LEVEL = "lose-magic-level"
    BECOME_SPAWN = "become-spawn"
    INVENT_ATTRIBUTE = "invent-attribute"
    CHANGE_GAIT = "change-gait"
    DUPLICATE = "duplicate"
    RECKONING = "reckoning"
    CHANGE_ATTRIBUTES = "change-attributes"
    DAEMONIC_NAME = "daemonic-name"
    RETINUE_ROLL = "retinue-roll"
    FOLLOWER_REWARDS = "follower-rewards"
    SPECIAL_REWARD = "special-reward"


class StepKind(StrEnum):
    """The steps that other rules need to recognise."""

    REWARD = "reward"
    FOLLOWER_REWARD = "follower-reward"
    SPECIAL_REWARD = "special-reward"
    CASUALTIES = "casualties"
    BOON = "boon"
    HAND_DOWN = "hand-down"
    FATE = "fate"


STEP_TITLES = {
    StepKind.REWARD: "Reward",
    StepKind.FOLLOWER_REWARD: "Follower's reward",
    StepKind.SPECIAL_REWARD: "Special reward",
    StepKind.CASUALTIES: "Casualties",
    StepKind.BOON: "The GM's gift",
    StepKind.HAND_DOWN: "Hands down",
    StepKind.FATE: "Fate",
}


class Person(StrEnum):
    """What someone who began with no god was entered as."""

    PLAYER = "player"
    NPC = "npc"


class Victim(StrEnum):
    """Whom a champion must kill to do a deed."""

    ENEMY = "enemy"
    WIZARD = "wizard"
    CHAMPION = "champion"
    RIVAL = "rival"
    ALLY = "ally"
