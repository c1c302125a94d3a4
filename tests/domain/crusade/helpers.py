"""A crusading warband, bought by id and played with scripted dice."""

from random import Random

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.crusade import enums, fighting, market, table_ids, tracking
from chaos_sheet.domain.games.crusade.allegiance import Align
from chaos_sheet.domain.games.crusade.band import Price
from chaos_sheet.domain.games.crusade.between_games import (
    Award,
    BeatAmbush,
    Milestones,
    SaveCrusadeRoster,
    TickMilestones,
)
from chaos_sheet.domain.games.crusade.daemons import bestiary
from chaos_sheet.domain.games.crusade.entries import Power, Ware
from chaos_sheet.domain.games.crusade.limits import rules_broken_by
from chaos_sheet.engine.answerers import Script, Seeded
from chaos_sheet.engine.dice import Roll
from tests.helpers import shipped

LEADER, GUNNER, SHOOTER, BRAWLER = 1, 2, 3, 5
SIX = (
    *("champions/cult-leader", "champions/gunner"),
    *("troops/shooter-autogun", "troops/shooter-shotgun", "troops/brawler", "troops/brawler"),
)


def dice(*faces):
    return Roll(sum(faces), faces)


def daemon(id, library=None):
    return next(each for each in bestiary(library or shipped()) if each.id == id)


def power(id):
    return shipped().entry(f"{table_ids.POWERS}/{id}", Power)


def offer(band, ref, holder=None):
    """Such as "melee/axe", "melee/axe two-handed" or "equipment/mount juggernaut"."""
    ref, _, variant = ref.partition(" ")
    stall, model = f"crusade/{ref.partition('/')[0]}", band[holder] if holder else None
    return next(
        each
        for each in market.offers(shipped(), band, stall, model)
        if each.ware.ref == f"crusade/{ref}"
        and variant == ("two-handed" if each.two_handed else each.daemon.id if each.daemon else "")
    )


class Cult:
    def __init__(self, models=SIX):
        self.campaign, self.library, band = Campaign(), shipped(), market.NEW_BAND
        for ref in models:
            band = market.buy(band, offer(band, ref))
        self.id = self.play(SaveCrusadeRoster(band, "Ours"))

    @property
    def crusade(self):
        return self.campaign.subjects[self.id]

    @property
    def band(self):
        return self.crusade.band

    @property
    def notes(self):
        return " ".join(self.crusade.steps[-1].notes)

    def play(self, command, script=None):
        self.asked, answers = [], Script(script or {}, Seeded(Random(0)))
        outcome = run_unattended(
            command, self.campaign, self.library, lambda r: self.asked.append(r) or answers(r)
        )
        assert answers.unused == {}
        self.campaign = outcome.campaign
        return outcome.subject

    def buy(self, ref, holder=None):
        bought = offer(self.band, ref, holder)
        self.play(SaveCrusadeRoster(market.buy(self.band, bought), id=self.id))
        return bought.id

    def locks(self, ref, holder=None):
        return " ".join(rules_broken_by(self.library, self.band, offer(self.band, ref, holder)))

    def stats(self, id):
        return self.band.stats(self.band[id])

    def award(self, favor=0, tribute=0):
        self.play(Award(self.id, Price(favor, tribute)))
        return self

    def reach(self, **milestones):
        self.play(TickMilestones(self.id, Milestones(**milestones)))
        return self

    def align(self, god, mark):
        self.play(Align(self.id, power(god), shipped().entry(f"{table_ids.MARKS}/{mark}", Ware)))
        return self

    def begin(self, scenario=enums.Scenario.ORDINARY):
        self.play(fighting.BeginGame(self.id, scenario))
        return self

    def lose(self, *ids):
        for id in ids:
            self.play(tracking.TakeHits(self.id, id, 99))

    def earn(self, hits, model=LEADER):
        self.play(tracking.EarnPips(self.id, model, hits))

    def learn(self, *ids):
        self.play(BeatAmbush(self.id, [(daemon(id), 13) for id in ids]))
        return self


def veterans(god="khorne", mark="frenzy"):
    """Past every gate, with a deep purse."""
    return Cult().award(205, 200).reach(renegades=True).align(god, mark)
