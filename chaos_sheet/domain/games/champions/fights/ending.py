"""What a fight leaves to be recorded: sides, casualties, deeds and injuries."""

from collections import Counter
from collections.abc import Iterator, Mapping

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.entries import Deed
from chaos_sheet.domain.games.champions.enums import Victim
from chaos_sheet.domain.games.champions.rules.battles import Conduct, Hurt, deeds_with_victims
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.wfrp.enums import Incapacity, Kind
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.record import Felling
from chaos_sheet.domain.wfrp.fight.table_fight import TableFight
from chaos_sheet.domain.wfrp.fight_effects import Injury
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.words import count
from chaos_sheet.engine.library import Library


@frozen(kw_only=True)
class Ending:
    """A fight's outcome, as far as it saw it. The GM corrects it in Record battle."""

    sides: Mapping[str, int]
    """The side of each champion and person who fought, by id."""
    winner: int | None
    conduct: Mapping[str, Conduct]
    other_casualties: Mapping[str, int]
    """The dead of followers whose champion was not there, by their unit's id."""
    hurts: Mapping[str, tuple[Hurt, ...]]
    """What each single survivor carries away, by his id."""
    account: str


def ending_of(campaign: Campaign, library: Library, table: TableFight) -> Ending:
    """Returns the outcome of a fight as it now stands."""
    characters = {
        model: campaign.get(table.subject_of(model), ChaosCharacter)
        for model in table.everyone
        if not model.summoned_by
    }
    sides = {
        character.id: model.side
        for model, character in characters.items()
        if character.is_champion or character.is_person
    }
    dead = Counter(
        character.id
        for model, character in characters.items()
        if model.incapacity is Incapacity.DEAD
    )
    casualties_by_leader: dict[str | None, dict[str, int]] = {}
    for subject_id, number in dead.items():
        character = campaign.get(subject_id, ChaosCharacter)
        if subject_id not in sides or number < character.state.count:
            there = (leader.id for leader in campaign.with_owners(subject_id) if leader.id in sides)
            casualties_by_leader.setdefault(next(there, None), {})[subject_id] = number

    standing = {model.side for model in table.everyone if not model.is_down}
    winner = standing.pop() if len(standing) == 1 else None
    conduct = {}
    for subject_id, side in sides.items():
        character = campaign.get(subject_id, ChaosCharacter)
        conduct[subject_id] = Conduct(
            won=side == winner,
            slain=dead[subject_id] >= character.state.count,
            deeds=_deeds(character, library, table, characters),
            taboos=_taboos(character, table),
            casualties=casualties_by_leader.get(subject_id, {}),
        )
    hurts = {
        character.id: tuple(_hurts(model))
        for model, character in characters.items()
        if character.state.count == 1 and not dead[character.id]
    }
    return Ending(
        sides=sides,
        winner=winner,
        conduct=conduct,
        other_casualties=casualties_by_leader.get(None, {}),
        hurts=hurts,
        account=_account(table, characters),
    )


def _deeds(
    champion: ChaosCharacter,
    library: Library,
    table: TableFight,
    characters: Mapping[Model, ChaosCharacter],
) -> dict[str, int]:
    """Returns how often he did each deed, counting each victim once, on the best line."""
    if not champion.can_be_rewarded:
        return {}
    deeds = deeds_with_victims(champion.god, library)
    his_deeds = {deed.name for deed in champion.god.deeds}
    done: Counter[str] = Counter()
    # One whom Duplication has split is several models, and is slain only with the last of them.
    survivors = {
        character.id
        for model, character in characters.items()
        if model.incapacity is not Incapacity.DEAD
    }
    fellings = {felling.victim: felling for felling in table.fight.fellings}
    last_felled = {
        characters[table.models[felling.victim]].id: felling.victim
        for felling in table.fight.fellings
        if table.models.get(felling.victim) in characters
    }
    for felling in fellings.values():
        killer = table.models.get(felling.by)
        victim = table.models.get(felling.victim)
        if killer is None or victim is None or victim not in characters:
            continue
        if characters.get(killer) is not champion:
            continue
        if victim.incapacity is not Incapacity.DEAD or victim is killer:
            continue
        is_ally = victim.side == killer.side
        victim_id = characters[victim].id
        is_last = victim_id not in survivors and last_felled[victim_id] == victim.number
        earned = [
            deed
            for deed in deeds
            if deed.name in his_deeds
            and (is_last or deed.victim not in (Victim.CHAMPION, Victim.RIVAL))
            and _is_done(deed, felling, champion, characters[victim], is_ally)
        ]
        if earned:
            done[max(earned, key=lambda deed: deed.rewards).name] += 1
    return dict(done)


def _is_done(
    deed: Deed, felling: Felling, champion: ChaosCharacter, victim: ChaosCharacter, is_ally: bool
) -> bool:
    if deed.victim is None or (deed.by_magic and not felling.by_magic):
        return False
    if deed.victims_god and deed.victims_god != victim.god.id:
        return False
    if is_ally:
        return deed.victim is Victim.ALLY and champion.id not in victim.leaders
    return {
        Victim.ENEMY: True,
        Victim.WIZARD: bool(victim.state.of_kind(Kind.SPELL)),
        Victim.CHAMPION: victim.is_champion,
        Victim.RIVAL: any(rival.id == victim.id for rival in champion.rivals),
        Victim.ALLY: False,
    }[deed.victim]


def _taboos(champion: ChaosCharacter, table: TableFight) -> tuple[str, ...]:
    combatants = table.combatants.values()
    has_cast = any(
        combatant.has_cast and combatant.subject == champion.id for combatant in combatants
    )
    if not (has_cast and champion.god.abhors_magic):
        return ()
    return tuple(taboo for taboo in champion.god.taboos if "magic" in taboo.casefold())


def _hurts(model: Model) -> Iterator[Hurt]:
    if lost := model.fighter.profile[Stat.W] - model.wounds:
        yield Hurt(
            Injury(name="Wounded", wounds=lost),
            f"Starts a fight with {lost} fewer W, until healed.",
        )
    for condition in model.conditions:
        if isinstance(condition.effect, Injury) and condition.effect.lasting:
            yield Hurt(evolve(condition.effect, rounds=None), condition.text)


def _account(table: TableFight, characters: Mapping[Model, ChaosCharacter]) -> str:
    """Returns a sentence or two for the chronicle: how long it took, and who of note was slain."""
    killers = {felling.victim: table.models.get(felling.by) for felling in table.fight.fellings}
    slain_by: dict[str, list[str]] = {}
    for model, character in characters.items():
        is_of_note = (character.is_champion or character.is_person) and character.state.count == 1
        if is_of_note and model.incapacity is Incapacity.DEAD:
            killer = killers.get(model.number)
            slain_by.setdefault(killer.name if killer else "", []).append(model.name)
    sentences = [f"It took {count(table.fight.round, 'round')}."]
    for name, slain in slain_by.items():
        sentences.append(f"{name} slew {listed(slain)}." if name else f"{listed(slain)} fell.")
    return " ".join(sentences)
