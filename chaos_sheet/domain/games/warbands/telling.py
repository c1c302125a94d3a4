"""The chronicle's sentences for warbands, made from what each step changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from chaos_sheet.domain.games.warbands.band import Band, BandStep, Warband
from chaos_sheet.domain.games.warbands.effects import RunProcedure
from chaos_sheet.domain.games.warbands.enums import Tag
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.roster_draft import RosterOccasion
from chaos_sheet.domain.games.warbands.rules.advancement import REWARD_SUFFIX
from chaos_sheet.domain.games.warbands.rules.enlisting import FOUNDED_AFRESH
from chaos_sheet.domain.games.warbands.rules.post_game import PRINCE_LEAVES
from chaos_sheet.domain.games.warbands.sheets.reference import foes_in
from chaos_sheet.domain.games.warbands.sheets.roster import counted
from chaos_sheet.domain.history.sentences import Sentence, Setting, SubjectStep
from chaos_sheet.domain.history.snapshot_sentences import folded_details
from chaos_sheet.domain.phrases import capitalised, in_sentence, listed, with_article
from chaos_sheet.domain.words import count

_Step = SubjectStep[Warband, BandStep]


def sentences(setting: Setting, steps: Sequence[_Step]) -> Iterator[Sentence]:
    """Yields each band's part in a battle, or what it did between battles."""
    if setting.record is None:
        for item in steps:
            yield from _between_battles(setting, item)
        return
    for _, run in groupby(steps, lambda item: item.subject.id):
        items = list(run)
        yield from _post_game(items[0].subject, [item.step for item in items])


def _between_battles(setting: Setting, item: _Step) -> Iterator[Sentence]:
    """Yields a founding, a hiring or the coming battle. Any other step is folded."""
    warband, step = item
    before, after = warband.transitions[step.seq]
    name = in_sentence(warband.name)
    recruits = _recruits(before, after)
    fixture = after.fortunes.fixture
    sets_up = fixture != before.fortunes.fixture and step.cause is None
    about = [warband.id]
    if after.champion and (not before.models or step.occasion == FOUNDED_AFRESH):
        others = _company([model for model in after.models if model is not after.champion])
        text = f"{_name_of(after.champion)} {'refounded' if before.models else 'founded'} {name}"
        text += f", with {others}." if others else "."
    elif recruits and step.occasion == RosterOccasion.GROWTH.value:
        text = f"{_company(recruits)} joined {name}."
    elif recruits and step.occasion == RosterOccasion.SUMMONING.value:
        text = f"{name} summoned {_company(recruits)}."
    elif fixture and sets_up and fixture == warband.band.fortunes.fixture:
        foes = foes_in(setting.campaign, warband.id, fixture)
        text = f"{name} made ready to fight {foes}. The scenario is {fixture.scenario.name}."
        about += [side for side in fixture.sides if side in setting.campaign.subjects]
    else:
        yield from folded_details(setting, warband, [step])
        return
    yield Sentence(capitalised(text), step.seq, tuple(dict.fromkeys(about)))


def _post_game(warband: Warband, steps: Sequence[BandStep]) -> Iterator[Sentence]:
    """Yields each death, fate and succession by itself, and then all the rest together."""
    name = in_sentence(warband.name)
    growth = 0
    favours = []
    events: list[str] = []
    for step in steps:
        before, after = warband.transitions[step.seq]
        for fate in _fates(name, step, before, after):
            yield Sentence(capitalised(fate), step.seq, (warband.id,), notable=True)
        growth += after.fortunes.bank - before.fortunes.bank
        if step.occasion.endswith(REWARD_SUFFIX):
            if gains := _favours(step, before):
                favours.append(f"{step.occasion.removesuffix(REWARD_SUFFIX)} with {listed(gains)}")
        else:
            events += _wargear_taken(step, before)
        events += _lesser_events(name, step, before, after)
    if favours:
        events.insert(0, f"The gods favoured {listed(favours)}.")
    if growth:
        events.insert(0, f"{name} earned {count(growth, 'growth point')}.")
    if events:
        yield Sentence(" ".join(map(capitalised, events)), steps[0].seq, (warband.id,))


def _fates(name: str, step: BandStep, before: Band, after: Band) -> Iterator[str]:
    """Yields what a step did to the band's characters, and to its leadership."""
    survivors = {model.id: model for model in after.models}
    for model in before.characters:
        if fate := _fate(step, model, survivors.get(model.id)):
            yield f"{model.title} of {name} {fate}."
    if after.champion and not before.champion:
        yield f"{after.champion.title} became the Champion of {name}."
    if after.fortunes.dispersed and not before.fortunes.dispersed:
        yield f"{name} dispersed, with nobody left to lead."


def _fate(step: BandStep, before: Model, after: Model | None) -> str:
    """Returns the words that follow a character's name, or "" if he is much as he was."""
    if after is None:
        if before.games_left == 1 and any(note.endswith(PRINCE_LEAVES) for note in step.notes):
            return "left for the Realm of Chaos"
        if step.game:
            return "died"
        return "went his own way" if step.lowers_value else "became a Daemon Prince, and left"
    if after.has(Tag.SPAWN) and not before.has(Tag.SPAWN):
        return "became Spawn"
    if after.games_left is not None and before.games_left is None:
        return "became a Daemon Prince"
    return "became Forsaken" if after.forsaken and not before.forsaken else ""


def _favours(step: BandStep, before: Band) -> list[str]:
    """Returns what a reward gave. A row that only leads to something else is left out."""
    gains = [
        entry.name
        for entry in step.gained
        if not any(isinstance(effect, RunProcedure) for effect in entry.effects)
    ]
    for old, new in _changed_models(step, before):
        if new.rerolls > old.rerolls:
            gains.append("a re-roll")
        if new.extra_levels > old.extra_levels:
            gains.append("a wizard's level")
        if not step.gone:
            gains += [gear.name for gear in new.bought if gear not in old.bought]
    return gains


def _wargear_taken(step: BandStep, before: Band) -> Iterator[str]:
    takers: dict[str, list[Model]] = {}
    for old, new in _changed_models(step, before):
        taken = [gear.name for gear in (*new.bought, *new.items) if gear not in old.gear]
        if taken:
            takers.setdefault(listed(taken), []).append(new)
    for wargear, models in takers.items():
        each = " each" if len(models) > 1 else ""
        yield f"{_company(models)}{each} took the {wargear}."


def _lesser_events(name: str, step: BandStep, before: Band, after: Band) -> Iterator[str]:
    """Yields what became of followers, mounts and the Standard, and who was damned but spared."""
    for old, new in _changed_models(step, before):
        if new.damned > old.damned and new.forsaken == old.forsaken:
            yield f"{new.title} was damned, but kept his shape."
        if old.mount and not new.mount:
            yield f"{new.title} lost his {old.mount.name}."
    if gone := _company([model for model in before.followers if model.id in step.gone]):
        yield f"{name} lost {gone}."
    if joined := _company([model for model in _recruits(before, after) if not model.is_character]):
        yield f"{joined} went over to {name}."
    was_lost = before.fortunes.lost_standard
    is_lost = after.fortunes.lost_standard
    if is_lost and not was_lost:
        yield f"{name} lost the Standard to {in_sentence(is_lost.captors_name)}."
    elif was_lost and not is_lost:
        yield f"{name} won back the Standard."


def _changed_models(step: BandStep, before: Band) -> list[tuple[Model, Model]]:
    """Returns each model that the step changed, as it was and as it became."""
    earlier = {model.id: model for model in before.models}
    return [(earlier[model.id], model) for model in step.models if model.id in earlier]


def _recruits(before: Band, after: Band) -> list[Model]:
    earlier_ids = {model.id for model in before.models}
    return [model for model in after.models if model.id not in earlier_ids]


def _company(models: Sequence[Model]) -> str:
    """Returns such words as "Ulf, 3 Gors, and an Ogre", or "" if there are no models."""
    unnamed = {model.kind: model for model in models if not model.name}
    numbers = Counter(model.kind for model in models if not model.name)
    phrases = [model.name for model in models if model.name]
    for kind, model in unnamed.items():
        phrases.append(counted(model, numbers[kind]) if numbers[kind] > 1 else _name_of(model))
    return listed(phrases)


def _name_of(model: Model) -> str:
    return model.name or with_article(model.kind)
