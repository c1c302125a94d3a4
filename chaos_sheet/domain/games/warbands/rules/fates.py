"""Succession, spawndom and daemonhood."""

from collections.abc import Iterable

from attrs import evolve

from chaos_sheet.domain.asking import Offer, choose, choose_some
from chaos_sheet.domain.games.warbands import hiring, terms
from chaos_sheet.domain.games.warbands.band import Band, Fortunes, Warband, WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Unit, look_up
from chaos_sheet.domain.games.warbands.model import Advance, Model
from chaos_sheet.domain.games.warbands.rules import arming
from chaos_sheet.domain.games.warbands.terms import Place, Rank, Stat
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, Throw, roll_dice
from chaos_sheet.engine.tables import Entry

_TWO_DICE = parse_dice("2D6")
_D3 = parse_dice("D3")


def offers_of(models: Iterable[Model]) -> list[Offer[Model]]:
    return [
        (
            each,
            each.title,
            ", ".join([each.kind, *(g.name for g in each.bought), f"{each.worth} points"]),
        )
        for each in models
    ]


def passes_leadership(model: Model, log: list[Throw]) -> Procedure[bool]:
    prompt = f"{model.title} tests Leadership: {model.leadership} or less"
    return (yield from roll_dice(_TWO_DICE, prompt, "leadership", log)) <= model.leadership


def stupidity(library: Library) -> Entry:
    return look_up(library, terms.SPECIAL_RULES, "stupidity", Entry)


def divine_greatness(library: Library) -> Entry:
    return look_up(library, terms.SPECIAL_RULES, "divine-greatness", Entry)


def succession(writer: WarbandWriter) -> Procedure[None]:
    """If the Champion is gone."""
    band = writer.band
    if band.champion or band.fortunes.dispersed:
        return
    writer.go_on("Succession")
    heirs = sorted(
        band.ranked(Rank.ASPIRANT), key=lambda each: (-each.leadership, -len(each.advances))
    )
    if not heirs:
        writer.set(dispersed=True)
        writer.note("With no Aspiring Champion to lead it, the warband disperses.")
        return
    heir = yield from choose("Who leads the warband now?", "heir", offers_of(heirs))
    yield from _take_command(writer, heir.id)


def damnation(writer: WarbandWriter, id: int) -> Procedure[None]:
    model = writer.band[id]
    if not (yield from passes_leadership(model, writer.throws)):
        spawn = hiring.recruit(
            writer.library, look_up(writer.library, terms.FATES, "spawn", Unit), id
        )
        writer.put(evolve(spawn, name=model.name, mark=model.mark, hire=model.hire))
        writer.note(f"{model.title} becomes Spawn.")
        yield from succession(writer)
    elif model.damned and not model.forsaken:
        writer.put(_forsaken(writer.library, model))
        writer.note(f"{model.title} is Forsaken.")
    else:
        stupid = () if model.damned else (Advance(stupidity(writer.library)),)
        writer.revise(id, damned=model.damned + 1, advances=model.advances + stupid)
        writer.note(f"{model.title} keeps his shape{', but not his wits' * bool(stupid)}.")


def daemonhood(writer: WarbandWriter, id: int) -> Procedure[bool]:
    """Whether he attains it."""
    model = writer.band[id]
    worthy = [(True, "He is worthy"), (False, "The table vetoes it")][: 1 + writer.rules.daemonhood]
    if not (yield from choose(f"Has {model.title} earned daemonhood?", "veto", worthy)):
        writer.note("The table vetoes his daemonhood.")
        return False
    if not (yield from passes_leadership(model, writer.throws)):
        return False
    ways = [
        (True, "Leaves at once", "His wargear is shared."),
        (False, "Stays D3 games", "He takes it with him."),
    ]
    if not writer.band.ranked(Rank.ASPIRANT):
        ways = [ways[1], (True, ways[0][1], "With no heir, the band disperses.")]
    if (yield from choose(f"{model.title} is a Daemon Prince", "prince", ways)):
        writer.lose(model, f"{model.title} becomes a Daemon Prince, and leaves.")
        yield from _share_out(writer, model)
        yield from after_the_prince(writer)
        return True
    games = yield from roll_dice(_D3, "Games for which he stays", "stay", writer.throws)
    prince = hiring.recruit(
        writer.library, look_up(writer.library, terms.FATES, "daemon-prince", Unit), id
    )
    writer.revise(
        id,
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
    return True


def after_the_prince(writer: WarbandWriter) -> Procedure[None]:
    writer.may_split = writer.rules.daemonhood
    yield from succession(writer)


def partings(writer: WarbandWriter) -> Procedure[None]:
    """Once everyone has had his reward."""
    third = len(writer.band.followers) // 3
    for aspirant in writer.band.ranked(Rank.ASPIRANT) if writer.may_split else ():
        ways = [(False, "He stays", ""), (True, "He leaves", "With a third of the followers.")]
        if (yield from choose(f"Does {aspirant.title} go his own way?", "split", ways)):
            prompt = f"Who follows {aspirant.title}?"
            followers = yield from choose_some(
                prompt, "splitters", offers_of(writer.band.followers), third
            )
            yield from _split(writer, aspirant, followers)


def _split(writer: WarbandWriter, leader: Model, followers: list[Model]) -> Procedure[None]:
    draft = writer.draft
    old = writer.band.fortunes
    writer.go_on("A parting")
    writer.band = writer.band.without(leader.id, *(each.id for each in followers)).with_fortunes(
        famed=True
    )
    name = f"{leader.title}'s Warband"
    writer.note(f"{leader.title} leaves with {len(followers)} of the followers.")
    seq = writer.snapshot().last_seq
    new = WarbandWriter(
        draft, Warband(id=subject_id(name, seq + 1), name=name, seed=writer.subject.seed + seq)
    )
    new.cause = new.begin(f"Parted from {writer.subject.name}", seq)
    fortunes = Fortunes(
        book=old.book,
        book_name=old.book_name,
        games=old.games,
        hired=old.hired,
        famed=True,
        had_shaman=bool(leader.level),
    )
    new.band = Band(fortunes, (leader, *followers))
    yield from _take_command(new, leader.id)


def _take_command(writer: WarbandWriter, id: int) -> Procedure[None]:
    writer.revise(id, rank=Rank.CHAMPION)
    writer.note(f"{writer.band[id].title} is the Champion now.")
    if not writer.band[id].forsaken:
        yield from arming.take_free_items(writer, id)


def _share_out(writer: WarbandWriter, prince: Model) -> Procedure[None]:
    nobody: list[Offer[Model | None]] = [(None, "Nobody")]
    for treasure in prince.treasures:
        able = [
            m
            for m in writer.band.characters + writer.band.followers
            if m.kit and not (m.forsaken or hiring.against_item(m, treasure.item, writer.rules))
        ]
        if heir := (
            yield from choose(
                f"Who takes {treasure.item.name}?", "share", [*offers_of(able), *nobody]
            )
        ):
            writer.revise(heir.id, treasures=(*heir.treasures, treasure))
            writer.note(f"{heir.title} takes {treasure.item.name}.")
    armour = (each for each in prince.kit if each.slot in (Place.ARMOUR, Place.SHIELD))
    for gear in (*prince.bought, *armour):
        band = writer.band
        able = [
            m for m in band.characters + band.followers if m.kit and hiring.can_take(band, m, gear)
        ]
        if heir := (
            yield from choose(
                f"Who takes his {gear.name.lower()}?", "share", [*offers_of(able), *nobody]
            )
        ):
            arming.take_wargear(writer, heir.id, gear, gear.points)


def _forsaken(library: Library, model: Model) -> Model:
    """His profile stays but for A. All rules and kit go."""
    unit = look_up(library, terms.FATES, "forsaken", Unit)
    kept = (a for a in model.advances if a.stat not in (None, Stat.A) and not a.mount)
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
