"""Succession, spawndom and daemonhood."""

from collections.abc import Iterable

from attrs import evolve

from chaos_sheet.domain.asking import Offer, choose, choose_some
from chaos_sheet.domain.games.warbands import hiring, table_ids
from chaos_sheet.domain.games.warbands.band import Band, BandStatus, Warband, WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Unit, look_up
from chaos_sheet.domain.games.warbands.enums import Place, Rank, Stat
from chaos_sheet.domain.games.warbands.model import Advance, Model
from chaos_sheet.domain.games.warbands.rules import arming
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.phrases import in_sentence
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, Throw, roll_dice
from chaos_sheet.engine.tables import Entry

_TWO_DICE = parse_dice("2D6")
_D3 = parse_dice("D3")


def offers_of(models: Iterable[Model]) -> list[Offer[Model]]:
    """Returns the models as offers for a choice, each with its kind, wargear and worth."""
    offers: list[Offer[Model]] = []
    for model in models:
        details = [model.kind, *(gear.name for gear in model.bought), f"{model.worth} points"]
        offers.append((model, model.title, ", ".join(details)))
    return offers


def passes_leadership(model: Model, log: list[Throw]) -> Procedure[bool]:
    prompt = f"{model.title} tests Leadership: {model.leadership} or less"
    total = yield from roll_dice(_TWO_DICE, prompt, "leadership", log)
    return total <= model.leadership


def stupidity(library: Library) -> Entry:
    return look_up(library, table_ids.SPECIAL_RULES, "stupidity", Entry)


def divine_greatness(library: Library) -> Entry:
    return look_up(library, table_ids.SPECIAL_RULES, "divine-greatness", Entry)


def succession(writer: WarbandWriter) -> Procedure[None]:
    """Replaces a lost Champion with an Aspiring Champion, or else disperses the band."""
    band = writer.band
    if band.champion or band.fortunes.dispersed:
        return
    writer.go_on("Succession")
    heirs = sorted(
        band.ranked(Rank.ASPIRANT), key=lambda model: (-model.leadership, -len(model.advances))
    )
    if not heirs:
        writer.set(dispersed=True)
        writer.note("With no Aspiring Champion to lead it, the warband disperses.")
        return
    heir = yield from choose("Who leads the warband now?", "heir", offers_of(heirs))
    yield from _take_command(writer, heir.id)


def damnation(writer: WarbandWriter, id: int) -> Procedure[None]:
    """Tests Leadership. Failure makes him Spawn; a first pass, Stupid; a second, Forsaken."""
    model = writer.band[id]
    passed = yield from passes_leadership(model, writer.throws)
    if not passed:
        unit = look_up(writer.library, table_ids.FATES, "spawn", Unit)
        spawn = hiring.recruit(writer.library, unit, id)
        writer.put(evolve(spawn, name=model.name, mark=model.mark, hire=model.hire))
        writer.note(f"{model.title} becomes Spawn.")
        yield from succession(writer)
    elif not model.damned:
        advances = (*model.advances, Advance(stupidity(writer.library)))
        writer.revise(id, damned=1, advances=advances)
        writer.note(f"{model.title} keeps his shape, but not his wits.")
    elif not model.forsaken:
        writer.put(_forsaken(writer.library, model))
        writer.note(f"{model.title} is Forsaken.")
    else:
        writer.revise(id, damned=model.damned + 1)
        writer.note(f"{model.title} keeps his shape.")


def daemonhood(writer: WarbandWriter, id: int) -> Procedure[bool]:
    """Tests for daemonhood, and returns whether he becomes a Daemon Prince."""
    model = writer.band[id]
    verdicts = [(True, "He is worthy")]
    if writer.rules.daemonhood:
        verdicts.append((False, "The table vetoes it"))
    is_worthy = yield from choose(f"Has {model.title} earned daemonhood?", "veto", verdicts)
    if not is_worthy:
        writer.note("The table vetoes his daemonhood.")
        return False
    passed = yield from passes_leadership(model, writer.throws)
    if not passed:
        return False

    stay = (False, "Stays D3 games", "He takes it with him.")
    if writer.band.ranked(Rank.ASPIRANT):
        offers = [(True, "Leaves at once", "His wargear is shared."), stay]
    else:
        offers = [stay, (True, "Leaves at once", "With no heir, the band disperses.")]
    leaves = yield from choose(f"{model.title} is a Daemon Prince", "prince", offers)
    if leaves:
        writer.lose(model, f"{model.title} becomes a Daemon Prince, and leaves.")
        yield from _share_out(writer, model)
        yield from after_the_prince(writer)
    else:
        yield from _stay_as_prince(writer, model)
    return True


def _stay_as_prince(writer: WarbandWriter, model: Model) -> Procedure[None]:
    games = yield from roll_dice(_D3, "Games for which he stays", "stay", writer.throws)
    unit = look_up(writer.library, table_ids.FATES, "daemon-prince", Unit)
    prince = hiring.recruit(writer.library, unit, model.id)
    writer.revise(
        model.id,
        unit=prince.unit,
        rules=prince.rules,
        games_left=games,
        upgraded=False,
        forsaken=None,
        steed=None,
        mount=None,
        advances=(),
    )
    writer.note(f"{model.title} becomes a Daemon Prince, and stays for {games} more.")
    if model.riding:
        writer.note(f"He is too mighty for his {model.riding.name}, which is lost.")


def after_the_prince(writer: WarbandWriter) -> Procedure[None]:
    """Replaces a Daemon Prince who has left. By house rule, the band may then split."""
    writer.may_split = writer.rules.daemonhood
    yield from succession(writer)


def partings(writer: WarbandWriter) -> Procedure[list[WarbandWriter]]:
    """Lets each Aspiring Champion leave with a third of the followers, if the band may split.

    Call it once everyone has had his reward. Returns the writers of the new warbands.
    """
    parted: list[WarbandWriter] = []
    if not writer.may_split:
        return parted
    third = len(writer.band.followers) // 3
    offers = [(False, "He stays", ""), (True, "He leaves", "With a third of the followers.")]
    for aspirant in writer.band.ranked(Rank.ASPIRANT):
        writer.draft.focus = writer.subject.id
        writer.ask_about(aspirant.id)
        leaves = yield from choose(f"Does {aspirant.title} go his own way?", "split", offers)
        if leaves:
            prompt = f"Who follows {aspirant.title}?"
            candidates = offers_of(writer.band.followers)
            followers = yield from choose_some(prompt, "splitters", candidates, third)
            new_writer = yield from _split(writer, aspirant, followers)
            parted.append(new_writer)
    return parted


def _split(
    writer: WarbandWriter, leader: Model, followers: list[Model]
) -> Procedure[WarbandWriter]:
    """Moves the leader and his followers into a new warband, and returns its writer."""
    old_fortunes = writer.band.fortunes
    writer.go_on("A parting")
    writer.band = writer.band.without(leader.id, *(follower.id for follower in followers))
    writer.lowers_value = True
    writer.note(f"{leader.title} leaves with {len(followers)} of the followers.")

    name = f"{leader.title}'s Warband"
    seq = writer.snapshot().last_seq
    warband = Warband(id=subject_id(name, seq + 1), name=name, seed=writer.subject.seed + seq)
    new_writer = WarbandWriter(writer.draft, warband)
    new_writer.cause = new_writer.begin(f"Parted from {in_sentence(writer.subject.name)}", seq)
    fortunes = BandStatus(
        book=old_fortunes.book,
        book_name=old_fortunes.book_name,
        games=old_fortunes.games,
        hired=old_fortunes.hired,
        had_shaman=bool(leader.level),
    )
    new_writer.band = Band(fortunes, (leader, *followers))
    yield from _take_command(new_writer, leader.id)
    return new_writer


def _take_command(writer: WarbandWriter, id: int) -> Procedure[None]:
    writer.revise(id, rank=Rank.CHAMPION)
    writer.ask_about(id)
    writer.note(f"{writer.band[id].title} is the Champion now.")
    if not writer.band[id].forsaken:
        yield from arming.take_free_items(writer, id)


def _share_out(writer: WarbandWriter, prince: Model) -> Procedure[None]:
    """Asks who takes each magic item and piece of wargear that a Daemon Prince leaves behind."""
    for treasure in prince.treasures:
        item = treasure.item
        candidates = [
            model
            for model in _equipped_models(writer.band)
            if not model.forsaken and not hiring.why_not_item(model, item, writer.rules)
        ]
        heir = yield from _choose_heir(f"Who takes {item.name}?", candidates)
        if heir:
            writer.revise(heir.id, treasures=(*heir.treasures, treasure))
            writer.note(f"{heir.title} takes {item.name}.")
    armour = [gear for gear in prince.kit if gear.slot in (Place.ARMOUR, Place.SHIELD)]
    for gear in (*prince.bought, *armour):
        band = writer.band
        candidates = [
            model for model in _equipped_models(band) if hiring.can_take(band, model, gear)
        ]
        heir = yield from _choose_heir(f"Who takes his {gear.name.lower()}?", candidates)
        if heir:
            arming.take_wargear(writer, heir.id, gear, gear.points)


def _equipped_models(band: Band) -> list[Model]:
    """Returns the models that can use wargear, characters first. One with no kit cannot."""
    return [model for model in band.characters + band.followers if model.kit]


def _choose_heir(prompt: str, candidates: list[Model]) -> Procedure[Model | None]:
    offers: list[Offer[Model | None]] = [*offers_of(candidates), (None, "Nobody")]
    return (yield from choose(prompt, "share", offers))


def _forsaken(library: Library, model: Model) -> Model:
    """Returns the model as a Forsaken: he keeps his profile except for A, but no rules or kit."""
    unit = look_up(library, table_ids.FATES, "forsaken", Unit)
    kept = (
        advance
        for advance in model.advances
        if advance.stat not in (None, Stat.A) and not advance.mount
    )
    return evolve(
        hiring.recruit(library, unit, model.id),
        name=model.name,
        unit=model.unit,
        forsaken=unit,
        rank=model.rank,
        hire=model.hire,
        mark=model.mark,
        upgraded=model.upgraded,
        advances=tuple(kept),
        damned=model.damned + 1,
        apostate=model.apostate,
    )
