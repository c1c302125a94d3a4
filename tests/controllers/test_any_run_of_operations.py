"""Whatever a GM does, in whatever order, it can be undone, saved and read."""

from contextlib import suppress
from fractions import Fraction
from random import Random

from hypothesis import example, given, settings
from hypothesis import strategies as st

from chaos_sheet.controllers.play.unattended import Outcome, run_unattended
from chaos_sheet.domain.campaign import Side
from chaos_sheet.domain.game import Dragged, DropCommand
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands import career, edits, retinue_changes
from chaos_sheet.domain.games.champions.commands.remove_reward import REMOVABLE
from chaos_sheet.domain.games.champions.enums import Fate, StepKind
from chaos_sheet.domain.games.champions.house_rules import HouseRules
from chaos_sheet.domain.games.champions.rules.battles import Conduct
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.sheets import lists
from chaos_sheet.domain.games.champions.world.rivals import free_champions
from chaos_sheet.domain.games.champions.world.turns import Move, Prepare, Warbands
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.domain.history.telling import tell
from chaos_sheet.domain.wfrp.profile import Stat
from tests.helpers import (
    at_random,
    load_campaign,
    new_document,
    save_campaign,
    shipped,
)


class Nobody(Exception):
    """No one in the campaign suits this operation."""


class RestlessGm:
    def __init__(self, seed):
        self.random = Random(seed)
        self.document = new_document(self.random)

    def act(self):
        names = sorted(name for name in vars(RestlessGm) if name.startswith("do_"))
        with suppress(Nobody):
            getattr(
                self, self.random.choice(names) if self.document.campaign.subjects else "do_new"
            )()

    def one(self, things):
        things = list(things)
        if not things:
            raise Nobody
        return self.random.choice(things)

    def anyone(self, suits=lambda _: True):
        return self.one(filter(suits, self.document.campaign.all_under(None)))

    def play(self, command):
        answer = at_random(self.random)
        self.document.commit(
            "Play", run_unattended(command, self.document.campaign, shipped(), answer)
        )

    def do_new(self):
        self.play(career.NewChampion(origin=Origin(), rewards=self.random.randrange(4)))

    def do_sponsor(self):
        prince = self.anyone(lambda c: c.state.fate is Fate.DAEMON_PRINCE)
        self.play(career.NewChampion(origin=Origin(sponsor=prince.id), rewards=3))

    def do_reward(self):
        self.play(career.Reward(self.anyone(lambda c: c.can_be_rewarded).id))

    def do_bestow(self):
        table = self.one([table_ids.ATTRIBUTES, career.PATRONS_TABLE, table_ids.MAGIC_ITEMS, None])
        self.play(career.Bestow(self.anyone(lambda c: c.state.fate is not Fate.DEAD).id, table))

    def do_fate(self):
        fate = self.one([Fate.SPAWN, Fate.DAEMON_PRINCE, Fate.DEAD])
        self.play(career.MeetFate(self.anyone(lambda c: c.can_be_rewarded).id, fate, "So."))

    def do_battle(self):
        def conduct(id):
            followers = self.document.campaign.all_under(id)
            losses = {each.id: self.random.randrange(3) for each in followers}
            slain = self.random.random() < 0.2
            return Conduct(
                award=Fraction(self.random.randrange(5), 2), slain=slain, casualties=losses
            )

        fights = lambda c: c.is_champion and c.state.fate is not Fate.DEAD  # noqa: E731
        ids = list(dict.fromkeys(self.anyone(fights).id for _ in range(3)))
        sides, day = (Side("A", tuple(ids), True),), self.random.randint(1, 900)
        self.play(
            career.Battle(day=day, place="", sides=sides, conduct={id: conduct(id) for id in ids})
        )

    def do_meanwhile(self):
        champion = self.anyone(lambda c: c.can_be_rewarded and c.owner is None)
        campaign = self.document.campaign
        ids = tuple(rival.id for rival in free_champions(campaign))
        self.play(Prepare())
        self.play(Move(champion.id, campaign.day, Warbands(ids, campaign.sequence)))

    def do_drop(self):
        source = self.anyone()
        keys = self.one([(), (), *(rule.keys for rule in lists.gifts(source.state))])
        targets = (None, *(each.id for each in self.document.campaign.all_under(None)))
        moves = (self.document.drop(Dragged(source.id, keys), target) for target in targets)
        self.play(self.one(move for move in moves if isinstance(move, DropCommand)).command)

    def do_split(self):
        self.play(retinue_changes.Split(self.anyone(lambda c: c.owner and c.state.count > 1).id, 1))

    def do_dismiss(self):
        self.play(retinue_changes.Dismiss(self.anyone(lambda c: c.owner).id))

    def do_take_over(self):
        self.play(
            retinue_changes.TakeOver(
                self.anyone(lambda c: c.owner and retinue_changes.can_lead(c)).id
            )
        )

    def do_remove(self):
        who = self.anyone()
        self.play(
            career.RemoveReward(who.id, self.one(s for s in who.steps if s.kind in REMOVABLE).seq)
        )

    def do_reroll(self):
        who = self.anyone(lambda c: c.is_champion)
        step = self.one(s for s in who.steps if s.kind is StepKind.REWARD)
        self.play(career.RemoveReward(who.id, step.seq, roll_again=True))

    def do_take_away(self):
        who = self.anyone()
        self.play(edits.TakeAway(who.id, (self.one(who.state.holdings),)))

    def do_copy_the_past(self):
        who = self.anyone(lambda c: c.is_champion)
        past = self.document.campaign.as_of(self.one(who.steps).seq)
        GAMES["champions"].sheets.sheet(past, who.id)
        self.document.copy("Copy", [Outcome(past, who.id)])

    def do_delete(self):
        self.document.delete(self.anyone().id)

    def do_rules(self):
        coin = self.random.random() < 0.5
        self.play(edits.SetHouseRules(HouseRules(capped=coin, sponsors_penalty=not coin)))

    def do_date(self):
        self.play(self.document.date_command(self.random.randint(1, 2000)))
        self.document.add_record("A note.", (self.anyone().id,))


def check_sound(campaign):
    game, everyone = GAMES["champions"], campaign.every(ChaosCharacter)
    seqs = [step.seq for each in everyone for step in each.steps]
    assert len(set(seqs)) == len(seqs)
    assert max(seqs, default=0) <= campaign.sequence
    for each in everyone:
        assert each.owner is None or each.owner in campaign.subjects
        assert [step.seq for step in each.steps] == sorted(step.seq for step in each.steps)
    for each in campaign.all_under(None):
        assert each.state.count > 0
        assert min(each.state.value(stat) for stat in Stat) >= 0
    for each in campaign.under(None):
        assert each.is_champion
        assert game.sheets.sheet(campaign, each.id).title
        assert game.sheets.export(campaign, each.id)["name"]
        assert game.history.items(campaign, each.id)
    told = [sentence for passage in tell(campaign, unfolded=True) for sentence in passage.sentences]
    assert {sentence.seq for sentence in told} <= {*seqs, *(one.seq for one in campaign.records)}


def run(seed, length, path):
    app = RestlessGm(seed)
    stack, states = app.document.undo_stack, {0: app.document.campaign}
    for _ in range(length):
        app.act()
        states[stack.index()] = app.document.campaign
    check_sound(app.document.campaign)
    save_campaign(app.document.campaign, path)
    assert load_campaign(path) == app.document.campaign
    for index in (*sorted(states, reverse=True), max(states)):
        stack.setIndex(index)
        assert app.document.campaign == states[index]


@settings(max_examples=25)
@example(seed=9057460).via("two who succeed each other")
@given(seed=st.integers(0, 2**32))
def test_undone_it_restores_the_campaign_and_saved_it_reloads_equal(qapp, tmp_path_factory, seed):
    run(seed, 40, tmp_path_factory.getbasetemp() / "restless.toml")
