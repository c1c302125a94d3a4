"""Short summaries of a character and his steps, for his leader's history and for search."""

from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.steps import Step
from chaos_sheet.domain.phrases import with_article
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind
from chaos_sheet.domain.wfrp.operations import Change, ChangeCount, Gain

_NOTABLE = frozenset({Kind.ATTRIBUTE, Kind.MAGIC_LEVEL, Kind.POWER, *GIFTS})


def summary(character: ChaosCharacter, step: Step) -> str:
    """Returns what a step brought. It reads the step alone, as building a state costs far more."""
    gains = [op for op in step.ops if isinstance(op, Gain) and op.rule != character.creature]
    notable_names = [gain_name(gain) for gain in gains if gain.kind in _NOTABLE]
    if step is character.steps[0]:
        names = [_origin(character), *notable_names]
    else:
        names = notable_names or [gain_name(gain) for gain in gains]
    if not names:
        names = list(dict.fromkeys(op.because for op in step.ops if isinstance(op, Change)))
    if not names and not step.notes:
        # A retinue's row may not name who came, so only the followers' own steps say that.
        rows = (throw for throw in step.throws if throw.table not in ("", table_ids.RETINUE))
        names = [throw.result for throw in rows if not throw.set_aside]
    return f"{', '.join(names)}." if names else ""


def _origin(character: ChaosCharacter) -> str:
    """Returns what he began as, such as "Human Squire" or "5 Humans, each a Squire"."""
    count = first_count(character)
    kind = titles.kind_of(character, count)
    if count > 1 and character.career:
        return f"{kind}, each {with_article(character.career)}"
    return f"{kind} {character.career}".strip()


def gain_name(gain: Gain) -> str:
    return gain.name or (gain.rule.name if gain.rule else "")


def first_count(character: ChaosCharacter) -> int:
    """Returns how many creatures shared the sheet when it was made."""
    return 1 + sum(op.change for op in character.steps[0].ops if isinstance(op, ChangeCount))


def searched_lines(character: ChaosCharacter) -> list[str]:
    """Returns the distinct lines of text in which a search looks for him."""
    # A copy, so that searching everyone does not leave everyone's state cached in memory.
    character = evolve(character)
    lines = [character.full_name, titles.rank(character), character.former_life]
    lines += [f"#{tag}" for tag in character.tags]
    lines += f"{character.public_notes}\n{character.notes}".splitlines()
    for holding in character.state.holdings.values():
        lines.append(f"{holding.name}: {holding.text}".strip(": "))
    return list(dict.fromkeys(line for line in lines if line))
