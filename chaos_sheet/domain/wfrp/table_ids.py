"""The ids of the catalogues that any WFRP character draws on."""

RACES = "champions/races"
CREATURES = "champions/creatures"
CAREERS = "champions/careers"
TRAITS = "champions/traits"
CRITICALS = "champions/criticals"
"""The start of four ids, one for each location."""
SKILLS = "champions/skills"
TRAPPINGS = "champions/trappings"
PATRONS = "champions/gods"
"""An effect's condition may name a patron. It never holds for a character who has none."""

CAUSES_FEAR = f"{TRAITS}/causes-fear"
CAUSES_TERROR = f"{TRAITS}/causes-terror"
FRENZY = f"{TRAITS}/frenzy"
STUPIDITY = f"{TRAITS}/stupidity"
IMMUNE_TO_PSYCHOLOGY = f"{TRAITS}/immune-to-psychology"
DODGE_BLOW = f"{SKILLS}/dodge-blow"
MANY_ARMED = f"{TRAITS}/many-armed"


def critical_effect(location: str, number: int) -> str:
    """Returns the ref of an effect on the detailed chart of criticals."""
    return f"{CRITICALS}-{location}/effect-{number}"
