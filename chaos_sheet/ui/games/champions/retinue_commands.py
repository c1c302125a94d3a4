"""The Retinue menu."""

from collections.abc import Iterator

from attrs import evolve

from chaos_sheet.domain.game import Dragged, DropCommand
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands import retinue_changes, why_not
from chaos_sheet.domain.games.champions.commands.career import Bestow, FollowerReward
from chaos_sheet.domain.games.champions.effects import Follower
from chaos_sheet.domain.games.champions.enums import Role
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.ui.games.champions.commands import Commands
from chaos_sheet.ui.games.champions.origin_fields import FollowerLimit
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.widgets.basics import label
from chaos_sheet.ui.widgets.fields import combo, refill, spin
from chaos_sheet.ui.widgets.forms import ask_for
from chaos_sheet.ui.widgets.messages import Button, ask, report_user_errors

_ROLES = {
    "Warriors": Role.FOLLOWER,
    "Beasts": Role.BEAST,
    "Mounts": Role.MOUNT,
    "A champion": Role.CHAMPION,
}


class RetinueCommands(Commands):
    """The commands that recruit, reorganise and dismiss followers."""

    def __init__(self, plugin: GamePlugin) -> None:
        super().__init__(plugin, "&Retinue")
        add = self.add
        self.roll = add(
            "&Roll for followers…", self._roll, why_not.roll_for_followers, icon="users"
        )
        self.enlist = add("&Add followers…", self._enlist, why_not.recruit)
        self.reward = add("Reward a &follower…", self._reward, why_not.reward_a_follower)
        self.limit = add("&Limit the retinue…", self._limit, why_not.limit_retinue)
        self.menu.addSeparator()
        self.casualties = add("&Casualties…", self._casualties, why_not.take_casualties)
        self.split = add("&Split the unit…", self._split, why_not.split)
        self.merge = add("&Merge another into it…", self._merge, why_not.merge)
        self.dismiss = add("&Dismiss", self._dismiss, why_not.dismiss)
        self.menu.addSeparator()
        self.move = add("Mo&ve to another leader…", self._move, why_not.move)
        self.give = add("&Hand down a gift…", self._give, why_not.hand_down)
        self.take_over = add("&Take over the warband…", self._take_over, why_not.lead)
        add("Strike &out alone…", self._strike_out, why_not.lead)

    def _roll(self) -> None:
        self.plugin.run_in_wizard(
            f"Followers for {self.character.name}", Bestow(self.character.id, table_ids.RETINUE)
        )

    def _reward(self) -> None:
        self.plugin.run_in_wizard("A follower's reward", FollowerReward(self.character.id))

    def _limit(self) -> None:
        champion = self.character
        limit = FollowerLimit(champion.max_followers)

        def set_limit() -> None:
            limited = evolve(champion, max_followers=limit.limit())
            self.document.edit_subject("Limit the retinue", limited)

        hint = label("The dice bring no more than this. Nobody is sent away.", "faint")
        rows = [("Models", limit), ("", hint)]
        ask_for(self.window, f"Retinue of {champion.name}", "Limit", rows, set_limit)

    def _enlist(self) -> None:
        id = self.character.id
        with report_user_errors(self.window, "No followers can be added."):
            creatures = self.document.library.entries(table_ids.CREATURES, Creature)
            by_name = sorted(creatures, key=lambda creature: creature.name)
            creature_box = combo(
                "Creature", ((creature.name, creature.ref) for creature in by_name)
            )
            beastman_index = creature_box.findData(f"{table_ids.CREATURES}/beastman")
            creature_box.setCurrentIndex(max(0, beastman_index))
            role_box = combo("As", ((text, role.value) for text, role in _ROLES.items()))
            count_box = spin("How many", 1, 99, 6)

            def enlist() -> None:
                role = Role(role_box.currentData())
                kit: tuple[str, ...] = ()
                if role in (Role.FOLLOWER, Role.CHAMPION):
                    kit = (f"{table_ids.TRAPPINGS}/hand-weapon",)
                count = count_box.value() if count_box.isEnabled() else 1
                follower = Follower(
                    creature=creature_box.currentData(),
                    role=role,
                    count=parse_dice(str(count)),
                    kit=kit,
                )
                with report_user_errors(self.window, "No followers can be added."):
                    self.document.run("Add followers", retinue_changes.Enlist(id, follower))

            role_box.currentIndexChanged.connect(
                lambda: count_box.setEnabled(role_box.currentData() != Role.CHAMPION)
            )
            rows = (("Creature", creature_box), ("As", role_box), ("How many", count_box))
            ask_for(self.window, f"Followers for {self.character.name}", "Add", rows, enlist)

    def _casualties(self) -> None:
        unit = self.character
        count = spin("Fallen", 1, max(1, unit.state.count), 1)

        def record() -> None:
            self.document.run(
                f"Casualties: {unit.name}", retinue_changes.Casualties(unit.id, count.value())
            )

        rows = [(f"Fallen, out of {unit.state.count}", count)]
        ask_for(self.window, f"Casualties: {unit.name}", "Record", rows, record)

    def _split(self) -> None:
        unit = self.character
        count = spin("Going apart", 1, unit.state.count - 1, unit.state.count // 2)

        def split() -> None:
            self.plugin.run_in_wizard(
                f"Split {unit.name}", retinue_changes.Split(unit.id, count.value())
            )

        ask_for(
            self.window,
            f"Split {unit.name}",
            "Split",
            [(f"Going apart, out of {unit.state.count}", count)],
            split,
        )

    def _merge(self) -> None:
        into = self.character

        def describe(unit: ChaosCharacter) -> str:
            description = f"{unit.name}: {titles.kind_of(unit, unit.state.count)}"
            if not retinue_changes.are_alike(unit.state, into.state):
                description += " (unlike them)"
            return description

        units = why_not.units_to_merge(self.document.campaign, into)
        unit_box = combo("Unit", ((describe(unit), unit.id) for unit in units))
        hint = label(f"They all take the sheet of {into.name}.", "faint")
        rows = (("Unit", unit_box), ("", hint))

        def merge() -> None:
            self.document.run(
                f"Merge into {into.name}", retinue_changes.Merge(into.id, unit_box.currentData())
            )

        ask_for(self.window, f"Merge into {into.name}", "Merge", rows, merge)

    def _dismiss(self) -> None:
        self.document.run(
            f"Dismiss {self.character.name}", retinue_changes.Dismiss(self.character.id)
        )

    def _receivers(self, dragged: Dragged) -> Iterator[tuple[str, str]]:
        """Yields a description and the id of everyone that `dragged` could be dropped on."""
        campaign = self.document.campaign
        for id in why_not.possible_receivers(campaign, dragged):
            listing = titles.listing(campaign, id)
            yield f"{listing.title} ({listing.caption})", id

    def _drop(self, dragged: Dragged, target: str | None) -> None:
        """Does what dragging to `target` would do. With no target, he strikes out alone."""
        move = self.document.drop(dragged, target)
        if isinstance(move, DropCommand):
            self.plugin.run_in_wizard(move.title, move.command)

    def _move(self) -> None:
        dragged = Dragged(self.character.id)
        if not any(self._receivers(dragged)):
            ask(
                self.window,
                f"Nobody else can lead {self.character.name}.",
                "",
                Button.Ok,
                Button.Ok,
            )
            return
        leader = combo("Leader", self._receivers(dragged))
        rows = [("Leader or handler", leader)]
        ask_for(
            self.window,
            f"Move {self.character.name}",
            "Move",
            rows,
            lambda: self._drop(dragged, leader.currentData()),
        )

    def _give(self) -> None:
        gifts = list(why_not.things_to_hand_down(self.document.campaign, self.character))
        gift_box = combo("Gift", ((name, index) for index, (name, _) in enumerate(gifts)))
        receiver_box = combo("To")

        def list_receivers() -> None:
            _, gift = gifts[gift_box.currentIndex()]
            refill(receiver_box, self._receivers(gift))

        def give() -> None:
            _, gift = gifts[gift_box.currentIndex()]
            self._drop(gift, receiver_box.currentData())

        list_receivers()
        gift_box.currentIndexChanged.connect(list_receivers)
        rows = [("Give", gift_box), ("To", receiver_box)]
        ask_for(self.window, "Hand down a gift", "Give", rows, give)

    def _take_over(self) -> None:
        self.plugin.run_in_wizard(
            f"{self.character.name} takes over", retinue_changes.TakeOver(self.character.id)
        )

    def _strike_out(self) -> None:
        self._drop(Dragged(self.character.id), None)
