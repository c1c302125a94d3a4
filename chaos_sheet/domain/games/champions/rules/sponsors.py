"""Rules for what a Daemon Prince gains and loses by the champions that he sponsors."""

from chaos_sheet.domain.games.champions.effects import RunProcedure
from chaos_sheet.domain.games.champions.enums import Fate, ProcedureName
from chaos_sheet.domain.games.champions.princes_table import reigning_sponsor
from chaos_sheet.domain.games.champions.rules.apply_effects import receive
from chaos_sheet.domain.games.champions.rules.fates import conclude
from chaos_sheet.domain.games.champions.rules.rewards import roll_reward
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.steps import Patronage
from chaos_sheet.domain.wfrp.operations import Change, ChangeMode, Gain
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.requests import Option

_EYE_OF_GOD = RunProcedure(name=ProcedureName.EYE_OF_GOD)
_BECOME_SPAWN = RunProcedure(name=ProcedureName.BECOME_SPAWN)
_OCCASION = "Sponsorship"


def answer_to_sponsor(champion: CharacterWriter, cause: int) -> Procedure[None]:
    """Rewards or penalises the sponsor of a champion who has become a Daemon Prince or Spawn."""
    prince = _sponsor_of(champion)
    fate = champion.state.fate
    if prince is None or fate not in (Fate.DAEMON_PRINCE, Fate.SPAWN):
        return
    prince.begin(_OCCASION, cause)
    if fate is Fate.SPAWN:
        prince.note(f"{champion.name} became Spawn.")
        prince.do(Patronage(fallen=1))
        if prince.house.sponsors_penalty and prince.state.sponsored_spawn_count % 2 == 0:
            _gain_wounds(prince, -1)
    else:
        prince.note(f"{champion.name} became a Daemon Prince.")
        choice = yield from prince.choose(
            f"What does {prince.name} gain?",
            "sponsor",
            Option("wound", "One more W"),
            Option("reward", "A reward", "Harm is ignored."),
        )
        if choice == "wound":
            _gain_wounds(prince, 1)
        else:
            yield from _harmless_reward(prince)
    yield from conclude(prince)


def _sponsor_of(writer: CharacterWriter) -> CharacterWriter | None:
    prince = reigning_sponsor(writer.draft.base, writer.state.sponsor)
    return writer.other(prince.id) if prince else None


def _gain_wounds(prince: CharacterWriter, wounds: int) -> None:
    """Adds wounds to a Prince, or takes them away if `wounds` is negative.

    His own sponsor gains or loses one for every two. An odd one is carried over to the next time.
    """
    passed_up = int((prince.state.wounds_owed + wounds) / 2)
    prince.do(Change(Stat.W, ChangeMode.ADD, wounds, _OCCASION))
    prince.do(Patronage(wounds, passed_up))
    if passed_up and (patron := _sponsor_of(prince)):
        prince.later(_pass_wounds_up(patron, prince.name, passed_up, prince.step.seq))


def _pass_wounds_up(patron: CharacterWriter, name: str, wounds: int, cause: int) -> Procedure[None]:
    patron.begin(_OCCASION, cause)
    patron.note(f"A share of what {name} has by sponsoring.")
    _gain_wounds(patron, wounds)
    yield from patron.close()


def _harmless_reward(prince: CharacterWriter) -> Procedure[None]:
    """Rolls a reward, and undoes it if it is the Eye of God or does him any harm."""
    step_before = prince.step.copy()
    profile_before = dict(prince.state.innate)
    row = yield from roll_reward(prince)
    is_eye_of_god = _EYE_OF_GOD in row.effects
    if not is_eye_of_god:
        yield from receive(prince, row)
    rules_gained = [op.rule for op in prince.step.ops if isinstance(op, Gain) and op.rule]
    makes_spawn = any(_BECOME_SPAWN in rule.effects for rule in rules_gained)
    weakens = any(prince.state.innate[stat] < profile_before[stat] for stat in Stat)
    if is_eye_of_god or makes_spawn or weakens:
        prince.go_back_to(step_before, "A Prince ignores the Eye, and whatever would do harm.")
