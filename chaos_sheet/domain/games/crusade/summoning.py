"""Summoning and possession."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from attrs import frozen

from chaos_sheet.domain.asking import Offer, choose
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.crusade.band import Apparition, Band, Purchase
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.entries import Vehicle, faces_in
from chaos_sheet.domain.games.crusade.fighting import in_the_fight, roll_pool, set_hits
from chaos_sheet.domain.games.crusade.ledger import CrusadeWriter
from chaos_sheet.domain.games.crusade.pools import Faces, Pool
from chaos_sheet.domain.words import count
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import RuleError


def summoners(band: Band) -> list[Purchase]:
    return [model for model in band.standing_models if not isinstance(model.ware, Vehicle)]


def cost_now(band: Band, daemon: Daemon) -> int:
    present = band.fight is not None and any(
        each.daemon.id == daemon.id for each in band.fight.daemons
    )
    return max(1, daemon.cost - present)


@frozen(kw_only=True)
class Rite:
    models: Sequence[int] = ()
    pips: int = 0
    possession: bool = False
    white: int = 0
    """For Devolve and Transmute, which need no summoner and no pip."""

    def pool(self, band: Band) -> Pool:
        models = [band[id] for id in self.models]
        if self.possession:
            return Pool(red=sum(max(0, band.favor_of(m) - band.hits_on(m)) for m in models))
        return Pool(sum(band.stats(model).summoning for model in models), self.white)

    def psykers(self, band: Band) -> list[Purchase]:
        return [band[id] for id in self.models if band.stats(band[id]).psy and not self.possession]

    def can_bring(self, daemon: Daemon) -> bool:
        return self.possession or not daemon.needs_a_host

    def chance(self, band: Band, faces: Faces, daemon: Daemon) -> Fraction:
        wanted = cost_now(band, daemon) - self.pips
        return faces.chance(self.pool(band), wanted) if self.can_bring(daemon) else Fraction()

    def obstacle(self, band: Band) -> str:
        if not any(map(self.can_bring, band.known)):
            return "It knows no daemon that can come this way."
        if self.possession and len(self.models) != 1:
            return "Choose the one model who gives up his body."
        if not (self.models or self.white):
            return "Choose who takes part."
        if not (self.pips or self.possession or self.white):
            return "A summoning needs at least one pip."
        if self.pips > (left := band.fight.pips_left if band.fight else 0):
            return f"Only {left} of the pips are unused."
        return ""


@frozen
class Summon:
    id: str
    rite: Rite

    def __call__(self, draft: Draft) -> Procedure[str]:
        rite = self.rite
        occasion = "Possession" if rite.possession else "Summoning"
        books = in_the_fight(draft, self.id, occasion)
        band = books.band
        if obstacle := rite.obstacle(band):
            raise RuleError(obstacle)
        books.note(f"By {', '.join(band.titles[id] for id in rite.models) or 'a daemon'}.")
        psykers = rite.psykers(band)
        roll = yield from roll_pool(books, rite.pool(band), occasion, "summoning", bool(psykers))
        points = roll.total + rite.pips
        books.track(pips_used=books.fight.pips_used + rite.pips)
        books.note(f"With {rite.pips} from pips, that is {points}.")
        if stuns := roll.faces.count(max(faces_in(books.subject.aid).red)):
            for psyker in psykers:
                books.note(f"{psyker.title} takes {count(stuns, 'stun')}.")
        if rite.possession:
            host = band[rite.models[0]]
            set_hits(books, host, band.stats(host).boxes)
            books.note(f"{host.title} dies.")
        yield from self._spend(books, band, points)
        return self.id

    def _spend(self, books: CrusadeWriter, before: Band, points: int) -> Procedure[None]:
        """Prices are as they stood before the roll, so new arrivals cheapen nothing."""
        came = False
        while not (came and self.rite.possession):
            offers = list(self._offers(before, points, books.fight.pips_left, came))
            daemon = yield from choose(f"Points left: {points}. What comes?", "daemon", offers)
            if daemon is None:
                break
            cost = cost_now(before, daemon)
            came = True
            extra = max(0, cost - points)
            points += extra - cost
            fight = books.fight
            books.track(
                daemons=(*fight.daemons, Apparition(daemon)), pips_used=fight.pips_used + extra
            )
            books.note(f"{daemon.name} comes, for {cost}{f', {extra} of it pips' * bool(extra)}.")
        if not came:
            books.note("Nothing comes.")

    def _offers(
        self, band: Band, points: int, pips: int, came: bool
    ) -> Iterator[Offer[Daemon | None]]:
        priced = [(cost_now(band, each), each) for each in band.known if self.rite.can_bring(each)]
        priced.sort(key=lambda pair: -pair[0])
        yield from ((each, each.name, f"costs {cost}.") for cost, each in priced if cost <= points)
        yield None, "Nothing more" if came else "Nothing"
        for cost, each in reversed(priced):
            if points < cost <= points + pips:
                yield (
                    each,
                    each.name,
                    f"costs {cost}, and would use {cost - points} more of the pips.",
                )
