"""The command that summons daemons, by ritual or by possession."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import frozen

from chaos_sheet.domain.asking import Offer, choose
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.crusade.band import Apparition, Band, Purchase
from chaos_sheet.domain.games.crusade.conditions import Condition
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.entries import Vehicle, faces_in
from chaos_sheet.domain.games.crusade.fight_editor import FightEditor
from chaos_sheet.domain.games.crusade.fighting import in_the_fight, roll_pool
from chaos_sheet.domain.games.crusade.ledger import CrusadeWriter
from chaos_sheet.domain.games.crusade.pools import Faces, Pool
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.words import count
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import RuleError


def summoners(band: Band) -> list[Purchase]:
    """Returns the models that can take part in a summoning."""
    return [model for model in band.able_models if not isinstance(model.ware, Vehicle)]


def cost_now(band: Band, daemon: Daemon) -> int:
    """Returns the cost of summoning a daemon, which is 1 less if its kind is on the table."""
    cost = daemon.cost
    present = band.fight.standing_daemons if band.fight else []
    if any(apparition.daemon.id == daemon.id for apparition in present):
        cost -= 1
    return max(1, cost)


@frozen(kw_only=True)
class Rite:
    """An attempt at summoning or possession: who takes part, and the pips spent on it."""

    models: Sequence[int] = ()
    pips: int = 0
    possession: bool = False
    white: int = 0
    """White dice from Devolve and Transmute, which need no summoner and no pip."""

    def pool(self, band: Band) -> Pool:
        """Returns the dice that the rite rolls."""
        models = [band[id] for id in self.models]
        if self.possession:
            return Pool(
                red=sum(max(0, band.favor_of(model) - band.hits_on(model)) for model in models)
            )
        return Pool(sum(band.stats(model).summoning for model in models), self.white)

    def psykers(self, band: Band) -> list[Purchase]:
        """Returns the psykers whom the roll can stun. A possession stuns nobody."""
        models = [band[id] for id in self.models]
        if self.possession:
            return []
        return [model for model in models if band.stats(model).psy]

    def can_bring(self, daemon: Daemon) -> bool:
        return self.possession or not daemon.needs_a_host

    def chance(self, band: Band, faces: Faces, daemon: Daemon) -> Fraction:
        """Returns the chance that the roll and the pips together pay for a daemon."""
        if not self.can_bring(daemon):
            return Fraction()
        roll_needed = cost_now(band, daemon) - self.pips
        return faces.chance(self.pool(band), roll_needed)

    def obstacle(self, band: Band) -> str:
        """Returns why the rite cannot be performed, or "" if it can."""
        if not any(map(self.can_bring, band.known)):
            return "It knows no daemon that can come this way."
        if self.possession and len(self.models) != 1:
            return "Choose the one model who gives up his body."
        if not (self.models or self.white):
            return "Choose who takes part."
        if not (self.pips or self.possession or self.white):
            return "A summoning needs at least one pip."
        pips_left = band.fight.pips_left if band.fight else 0
        if self.pips > pips_left:
            return f"Only {pips_left} of the pips are unused."
        return ""


@frozen
class Summon:
    """A command that rolls for a rite and asks which daemons the points are spent on."""

    id: str
    rite: Rite

    def __call__(self, draft: Draft) -> Procedure[str]:
        rite = self.rite
        occasion = "Possession" if rite.possession else "Summoning"
        writer = in_the_fight(draft, self.id, occasion)
        band = writer.band
        if obstacle := rite.obstacle(band):
            raise RuleError(obstacle)
        participants = (
            listed([band.titles[id] for id in rite.models]) if rite.models else "a daemon"
        )
        writer.note(f"By {participants}.")
        psykers = rite.psykers(band)
        roll = yield from roll_pool(
            writer, rite.pool(band), occasion, "summoning", apart=bool(psykers)
        )
        points = roll.total + rite.pips
        writer.update_fight(pips_used=writer.fight.pips_used + rite.pips)
        writer.note(f"With {rite.pips} from pips, that is {points}.")
        highest_face = max(faces_in(writer.subject.aid).red)
        editor = FightEditor(writer.band)
        if stuns := roll.faces.count(highest_face):
            for psyker in psykers:
                status = band.status_of(psyker).with_condition(Condition.STUNNED)
                editor.set_status(psyker.id, status)
                writer.note(f"{band.titles[psyker.id]} takes {count(stuns, 'stun')}.")
        if rite.possession:
            host = band[rite.models[0]]
            writer.note(f"{band.titles[host.id]} dies.")
            editor.kill(host.id)
        writer.band = editor.band
        for sentence in editor.told:
            writer.note(sentence)
        yield from self._spend(writer, band, points)
        return self.id

    def _spend(self, writer: CrusadeWriter, before: Band, points: int) -> Procedure[None]:
        """Asks which daemons to spend the points on, and puts them on the table.

        Costs are as they stood before the roll, so a new arrival makes nothing cheaper.
        """
        any_came = False
        while True:
            offers = list(self._offers(before, points, writer.fight.pips_left, any_came))
            daemon = yield from choose(f"Points left: {points}. What comes?", "daemon", offers)
            if daemon is None:
                break
            any_came = True
            cost = cost_now(before, daemon)
            extra_pips = max(0, cost - points)
            points += extra_pips - cost
            fight = writer.fight
            writer.update_fight(
                daemons=(*fight.daemons, Apparition(daemon)), pips_used=fight.pips_used + extra_pips
            )
            if extra_pips:
                writer.note(f"{daemon.name} comes, for {cost}, {extra_pips} of it pips.")
            else:
                writer.note(f"{daemon.name} comes, for {cost}.")
            if self.rite.possession:
                break  # A body holds only one daemon.
        if not any_came:
            writer.note("Nothing comes.")

    def _offers(
        self, band: Band, points: int, pips: int, any_came: bool
    ) -> Iterator[Offer[Daemon | None]]:
        """Yields the daemons that the points pay for, then nothing, then those that need pips."""
        daemons = [daemon for daemon in band.known if self.rite.can_bring(daemon)]
        daemons.sort(key=lambda daemon: -cost_now(band, daemon))
        for daemon in daemons:
            cost = cost_now(band, daemon)
            if cost <= points:
                yield daemon, daemon.name, f"costs {cost}."
        label = "Nothing more" if any_came else "Nothing"
        yield None, label
        for daemon in reversed(daemons):
            cost = cost_now(band, daemon)
            if points < cost <= points + pips:
                detail = f"costs {cost}, and would use {cost - points} more of the pips."
                yield daemon, daemon.name, detail
