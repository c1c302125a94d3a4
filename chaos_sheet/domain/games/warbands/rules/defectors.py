"""The followers who change sides when their band yields a challenge."""

from attrs import evolve

from chaos_sheet.domain.asking import Offer, choose, choose_some
from chaos_sheet.domain.games.warbands import hiring, table_ids
from chaos_sheet.domain.games.warbands.band import WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Mark, Unit, Wargear
from chaos_sheet.domain.games.warbands.enums import Tag
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.rules.fates import offers_of
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.procedure import Procedure

_D3 = parse_dice("D3")


def from_warband(loser: WarbandWriter, victor: WarbandWriter | None) -> Procedure[None]:
    """Moves D3 followers to the victor, who is None if he is not in the campaign."""
    count = yield from _roll_count(loser)
    offers = offers_of(sorted(loser.band.followers, key=lambda follower: -follower.worth))
    defectors = yield from choose_some("Whom does the victor take?", "defector", offers, count)
    for model in defectors:
        loser.lose(model, f"{model.title} defects.")
    if victor is None:
        return
    victor.go_on("Defectors")
    for model in defectors:
        _join(victor, model)


def from_outside(victor: WarbandWriter) -> Procedure[None]:
    """Asks for the D3 followers whom the victor takes from a band that is not in the campaign."""
    count = yield from _roll_count(victor)
    library = victor.library
    own_book = victor.band.fortunes.book
    offers: list[Offer[Unit | None]] = []
    for book in sorted(hiring.books(library), key=lambda book: book.id != own_book):
        for unit in library.entries(book.id, Unit):
            offers.append((unit, unit.name, f"{book.name}, {unit.points} points."))
    offers.append((None, "The loser has no more followers"))
    for number in range(1, count + 1):
        chosen = yield from choose(f"What is defector {number} of {count}?", "defector", offers)
        if chosen is None:
            return
        model = yield from _with_mark(victor, hiring.recruit(library, chosen, 0))
        model = yield from _with_wargear(victor, model)
        _join(victor, hiring.priced(model, victor.rules))


def _roll_count(writer: WarbandWriter) -> Procedure[int]:
    writer.go_on("Defectors")
    return (yield from writer.roll(_D3, "Followers who defect", "defectors"))


def _with_mark(victor: WarbandWriter, model: Model) -> Procedure[Model]:
    if model.mark:
        return model
    offers: list[Offer[Mark | None]] = [(None, "No mark")]
    for mark in victor.library.entries(table_ids.MARKS, Mark):
        if hiring.mark_price(model.unit, mark, victor.rules) is not None:
            offers.append((mark, mark.name))
    chosen = yield from choose(f"Which mark has the {model.kind}?", "mark", offers)
    return evolve(model, mark=chosen)


def _with_wargear(victor: WarbandWriter, model: Model) -> Procedure[Model]:
    while True:
        offers: list[Offer[Wargear | None]] = [(None, "Nothing more")]
        for gear, _ in hiring.options(victor.library, model.unit):
            if gear not in model.bought:
                offers.append((gear, gear.name, gear.text))
        chosen = yield from choose(f"What else has the {model.kind}?", "wargear", offers)
        if chosen is None:
            return model
        model = evolve(model, bought=(*model.bought, chosen))


def _join(victor: WarbandWriter, model: Model) -> None:
    """Adds the defector, without any mark that his new Champion forbids."""
    band = victor.band
    victors_mark = band.champion.mark if band.champion else None
    is_ally = model.unit.home != band.fortunes.book and not model.has(Tag.SPAWN)
    model = evolve(model, id=band.fortunes.hired + 1, ally=is_ally)
    if victors_mark and model.mark and model.mark.id != victors_mark.id:
        victor.put(evolve(model, mark=None, apostate=True))
        victor.note(f"{model.title} joins, and loses its mark.")
    else:
        victor.put(model)
        victor.note(f"{model.title} joins.")
