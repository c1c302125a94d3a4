"""A battle, an off-screen event or the GM's own entry, as sentences of the chronicle."""

from collections.abc import Iterator

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry, Side
from chaos_sheet.domain.history.sentences import Sentence
from chaos_sheet.domain.phrases import capitalised, in_sentence, listed

_VICTORIES = (
    "{winner} defeated {loser}{at}.",
    "{winner} met {loser}{at}, and won the day.",
    "{winner} fought {loser}{at}, and held the field.",
)


def entry_sentences(campaign: Campaign, record: ChronicleEntry) -> Iterator[Sentence]:
    """Yields who fought and won, if it is a battle, and then its own words."""
    about = tuple(dict.fromkeys(record.mentioned))
    if record.sides and not record.off_screen:
        yield Sentence(_outcome(campaign, record), record.seq, about, secret=False, record=record)
    if record.text or not record.sides:
        yield Sentence(record.text, record.seq, about, record=record, is_quoted=True)


def _outcome(campaign: Campaign, battle: ChronicleEntry) -> str:
    winners = [_name_of(campaign, side) for side in battle.sides if side.won]
    others = [_name_of(campaign, side) for side in battle.sides if not side.won]
    is_named = any(name.endswith(f" of {battle.place}") for name in (*winners, *others))
    at = f" at {in_sentence(battle.place)}" if battle.place and not is_named else ""
    if winners and others:
        form = _VICTORIES[battle.seq % len(_VICTORIES)]
        text = form.format(winner=listed(winners), loser=listed(others), at=at)
    elif winners:
        text = f"{listed(winners)} won{at}."
    else:
        first, *rest = others
        against = f" {listed(rest)}" if rest else ""
        text = f"{first} fought{against}{at}, and nobody won."
    return capitalised(text)


def _name_of(campaign: Campaign, side: Side) -> str:
    names = [campaign.subjects[id].name for id in side.subjects if id in campaign.subjects]
    if names:
        return listed([in_sentence(name) for name in names])
    if side.subjects and side.name.startswith("Side "):
        return "a foe now forgotten"
    return "other foes" if side.name == "Other foes" else in_sentence(side.name)
