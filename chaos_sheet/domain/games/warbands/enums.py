"""The game's enumerations."""

from enum import StrEnum


class Stat(StrEnum):
    M = "M"
    WS = "WS"
    BS = "BS"
    S = "S"
    T = "T"
    W = "W"
    I = "I"  # noqa: E741
    A = "A"
    LD = "Ld"


class Rank(StrEnum):
    CHAMPION = "champion"
    ASPIRANT = "aspirant"
    FOLLOWER = "follower"

    @property
    def label(self) -> str:
        return "Aspiring Champion" if self is Rank.ASPIRANT else self.value.title()


class Slot(StrEnum):
    """The section of an army book that a unit is in."""

    CORE = "core"
    SPECIAL = "special"
    RARE = "rare"


class Troop(StrEnum):
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    WAR_BEAST = "war-beast"
    MONSTROUS_INFANTRY = "monstrous-infantry"
    MONSTROUS_BEAST = "monstrous-beast"
    CHARIOT = "chariot"
    MONSTER = "monster"
    SWARM = "swarm"


class Place(StrEnum):
    """The slot that a piece of wargear or a magic item takes up on a model."""

    SIDEARM = "sidearm"
    WEAPON = "weapon"
    THROWN = "thrown"
    BOW = "bow"
    SHIELD = "shield"
    ARMOUR = "armour"
    HIDE = "hide"
    UPGRADE = "upgrade"
    HELM = "helm"
    TALISMAN = "talisman"
    CHARM = "charm"
    ARCANE = "arcane"
    MUTATION = "mutation"
    STANDARD = "standard"


class Tag(StrEnum):
    FLY = "fly"
    RANGED = "ranged"
    SPAWN = "spawn"
    DAEMON = "daemon"
    MAGICAL = "magical"
    GIFTED = "gifted"
    STANDARD = "standard"
    SHAMAN = "shaman"
    ABHORS_MAGIC = "abhors-magic"
    FIT_FOR_WIZARDS = "fit-for-wizards"
    WEAPON = "weapon"
    TWO_HANDED = "two-handed"


class ProcedureName(StrEnum):
    """The procedures that a table row can run by name."""

    DAMNATION = "damnation"
    APOTHEOSIS = "apotheosis"
    REROLL = "re-roll"
    MAGIC_ITEM = "magic-item"
    MOUNT = "mount"


class ScenarioKind(StrEnum):
    """The set of scenario rules that decides a game and what follows it."""

    CLASH = "clash"
    MONOLITH = "monolith"
    STANDARD = "standard"
    HUNT = "hunt"
    CHALLENGE = "challenge"
    STONE = "stone"
    PLAIN = "plain"

    @property
    def players(self) -> int:
        return 4 if self is ScenarioKind.PLAIN else 2


class Verdict(StrEnum):
    """How a game ended for one side."""

    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class Deployment(StrEnum):
    HALVES = "halves"
    QUARTERS = "quarters"
    DIAGONAL = "diagonal"
