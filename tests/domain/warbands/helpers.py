"""Making warbands, and playing their games with scripted dice."""

from random import Random

from attrs import evolve

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.warbands import hiring, rolling, table_ids
from chaos_sheet.domain.games.warbands.entries import Item, Mark, Scenario, Unit, Wargear
from chaos_sheet.domain.games.warbands.enums import Rank, Stat
from chaos_sheet.domain.games.warbands.house_rules import HouseRules, house_rules
from chaos_sheet.domain.games.warbands.model import Gift, Treasure
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.games.warbands.rules.enlisting import Enlist
from chaos_sheet.domain.games.warbands.rules.post_game import PostGame
from chaos_sheet.domain.games.warbands.rules.scoring import ModelReport, Report, SideReport
from chaos_sheet.engine.answerers import Script, Seeded
from chaos_sheet.engine.dice import Roll
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import Entry
from tests.helpers import shipped

CHAMPION, A, B = 1, 2, 3
MARAUDER = "chaos-marauder shield light-armour"
IRON_SKIN = 5
"""An Eye result that asks nothing more."""


def dice(*faces):
    return Roll(sum(faces), faces)


def out(wounds=0):
    return ModelReport(out=True, wounds_caused=wounds)


def caused(wounds):
    return ModelReport(wounds_caused=wounds)


def scenario(number):
    return shipped().entries(table_ids.SCENARIOS, Scenario)[number - 1]


def model(words, id, library=None, book=table_ids.WARRIORS):
    """Such as "chaos-warrior shield khorne champion burning-brand"."""
    library, (unit, *rest) = library or shipped(), words.split()
    book, unit = (
        (table_ids.BOOKS + unit.split(":")[0], unit.split(":")[1]) if ":" in unit else (book, unit)
    )
    made = hiring.recruit(library, library.entry(f"{book}/{unit}", Unit), id)
    for word in rest:
        if word in list(Rank):
            made = evolve(made, rank=Rank(word))
        elif word == "upgraded":
            made = evolve(made, upgraded=True)
        elif isinstance(found := _find(library, word), Mark):
            made = evolve(made, mark=found)
        elif isinstance(found, Item):
            made = evolve(made, treasures=(*made.treasures, Treasure(found, free=True)))
        elif isinstance(found, Wargear):
            made = evolve(made, bought=(*made.bought, found))
        else:
            made = evolve(made, gifts=(*made.gifts, Gift(found)))
    return made


def _find(library, id) -> Entry:
    homes = table_ids.MARKS, table_ids.WARGEAR, table_ids.ITEMS, table_ids.GIFTS
    return next(found for home in homes if (found := library.catalogue(home).by_id.get(id)))


def with_models(roster, *models, library=None):
    for words in models:
        roster = roster.with_model(model(words, roster.next_id, library, roster.band.fortunes.book))
    return roster


def founding(*models, book=table_ids.WARRIORS, library=None, **rules):
    empty = rolling.empty_roster(library or shipped(), HouseRules(**rules), book)
    return with_models(empty, *models, library=library)


def twelve(champion="", a="", b=""):
    return (
        f"{MARAUDER} champion {champion}",
        f"{MARAUDER} aspirant {a}",
        f"{MARAUDER} aspirant {b}",
        *[MARAUDER] * 9,
    )


class Camp:
    """One warband, and any others that it meets. An unscripted reward changes little."""

    def __init__(self, *models, library=None, **rules):
        self.library = library or shipped()
        self.campaign = Campaign(house_rules={table_ids.GAME: HouseRules(**rules)})
        self.id = self.found("Ours", *(models or twelve()))

    @property
    def band(self):
        return self.band_of(self.id)

    def band_of(self, id):
        return self.campaign.subjects[id].band.valued_by(house_rules(self.campaign))

    def stat(self, id, stat, mount=False):
        return str(self.band[id].rating(Stat(stat), house_rules(self.campaign).true_wounds, mount))

    def found(self, name, *models):
        roster = founding(*models, library=self.library)
        return self.play(
            Enlist(evolve(roster, rules=house_rules(self.campaign), budget=None), name)
        )

    def roster(self, *models, occasion=RosterOccasion.GROWTH, rivals_value=0):
        return with_models(
            RosterDraft.of(occasion, self.band, house_rules(self.campaign), rivals_value), *models
        )

    def enlist(self, roster):
        self.play(Enlist(roster, id=self.id))

    def fund(self, bank):
        roster = self.roster(occasion=RosterOccasion.BY_HAND)
        self.enlist(evolve(roster, band=roster.band.with_fortunes(bank=bank)))
        return self

    def play(self, command, script=None):
        """Fails if any scripted answer is not asked for."""
        self.asked, seeded = [], Seeded(Random(0))

        def quietly(request):
            if isinstance(request, RollTable) and request.table.id == table_ids.EYE:
                return Roll(IRON_SKIN)
            return Roll(6) if getattr(request, "purpose", "") == "recovery" else seeded(request)

        answers = Script(script or {}, quietly)

        def listening(request):
            self.asked.append(request)
            return answers(request)

        outcome = run_unattended(command, self.campaign, self.library, listening)
        assert answers.unused == {}
        self.campaign = outcome.campaign
        return outcome.subject

    def side(self, models=None, id=None, **tally):
        id = id or self.id
        return SideReport(id=id, name=self.campaign.subjects[id].name, models=models or {}, **tally)

    def fight(self, models=None, script=None, won=False, number=1, foe=None, **tally):
        foe = foe or SideReport(name="Theirs", routed=won, typed_points=0 if won else 999)
        self.play(PostGame(Report(scenario(number), [self.side(models, **tally), foe])), script)

    def offered(self, purpose):
        return [
            [o.id for o in r.options] for r in self.asked if getattr(r, "purpose", "") == purpose
        ]
