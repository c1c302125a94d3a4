from random import Random

from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.favoured import rules
from chaos_sheet.domain.games.favoured.challenge import EndChallenge
from chaos_sheet.domain.games.favoured.effects import GUARDIANS, LOOT, SEARCH
from chaos_sheet.domain.games.favoured.series import Ending
from chaos_sheet.domain.games.warbands.table_ids import EYE
from chaos_sheet.engine.answerers import Script, Seeded
from tests.helpers import shipped

A, B, TAILS, HEADS, NO_GUARDIAN = 0, 1, 1, 2, 6
WHIP, GLAIVE, HELM = 2, 3, 4


class Forest:
    def __init__(self):
        self.campaign = Campaign()
        self.id = self.play(rules.NewSeries(("A", "B")))

    @property
    def series(self):
        return self.campaign.subjects[self.id]

    @property
    def clash(self):
        return self.series.clash

    def hero(self, side=A):
        return self.clash.heroes[side]

    def items(self, side=A):
        return [find.item.name for find in self.hero(side).finds]

    def play(self, command, script=None):
        self.asked, answers = [], Script(script or {}, Seeded(Random(0)))
        outcome = run_unattended(
            command, self.campaign, shipped(), lambda r: self.asked.append(r) or answers(r)
        )
        assert answers.unused == {}
        self.campaign = outcome.campaign
        return outcome.subject

    def meet(self, side, guardian, **script):
        dice = {SEARCH: [HEADS], GUARDIANS: [guardian]}
        self.play(rules.Search(self.id, side, len(self.clash.searched) + 1), dice | script)

    def search(self, side, guardian, loot=None, fight=None, **script):
        """`fight` is how a challenge ended on the table."""
        script[LOOT] = [loot] if loot else []
        if fight is None:
            self.meet(side, guardian, **script)
            return
        self.meet(side, guardian)
        asked = self.asked
        self.play(EndChallenge(self.id, Ending(fight)), script)
        self.asked[:0] = asked

    def eye(self, side, total, **script):
        self.play(rules.WinChallenge(self.id, side, wounds=0), {EYE: [total], **script})

    def score(self, a, b, script=None):
        self.play(rules.Score(self.id, (a, b)), script)

    def tables(self):
        return [request.table.id for request in self.asked if hasattr(request, "table")]
