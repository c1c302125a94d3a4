"""The edits that the GM makes from the front page: to his plans, hooks, rumours and places."""

from attrs import evolve, frozen

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.next_game import NextGame
from chaos_sheet.domain.world import Place, World


@frozen
class WorldEdits:
    """Edits that each make one undo step. Those with the same `run` of typing share one."""

    document: CampaignDocument

    def write_plans(self, plans: str, run: object) -> None:
        self._commit_next_game("Edit plans", evolve(self._next_game, plans=plans), ("plans", run))

    def mark_game_played(self) -> None:
        """Makes everything that has happened so far old news."""
        next_game = evolve(self._next_game, news_after=self.document.campaign.sequence)
        self._commit_next_game("Mark the game as played", next_game)

    def tick_hook(self, subject_id: str, hook: str, used: bool) -> None:
        text = "Tick off a hook" if used else "Reopen a hook"
        self._commit_next_game(text, self._next_game.with_hook(subject_id, hook, used))

    def tick_rumour(self, index: int, told: bool) -> None:
        rumours = list(self._world.rumours)
        rumours[index] = evolve(rumours[index], told=told)
        text = "Mark a rumour as told" if told else "Mark a rumour as untold"
        self._commit_world(text, evolve(self._world, rumours=tuple(rumours)))

    def add_place(self, name: str) -> None:
        self._commit_world(f"Add {name}", self._world.with_new_place(name))

    def edit_place(self, text: str, place: Place, run: object = None) -> None:
        merge_key = None if run is None else (place.id, run)
        self._commit_world(text, self._world.with_place(place), merge_key)

    def delete_place(self, place: Place) -> None:
        self._commit_world(f"Delete {place.name}", self._world.without_place(place.id))

    @property
    def _world(self) -> World:
        return self.document.campaign.world

    @property
    def _next_game(self) -> NextGame:
        return self.document.campaign.next_game

    def _commit_world(self, text: str, world: World, merge_key: object = None) -> None:
        campaign = evolve(self.document.campaign, world=world)
        self.document.commit(text, Outcome(campaign, ""), merge_key)

    def _commit_next_game(self, text: str, next_game: NextGame, merge_key: object = None) -> None:
        campaign = evolve(self.document.campaign, next_game=next_game)
        self.document.commit(text, Outcome(campaign, ""), merge_key)
