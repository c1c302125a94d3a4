"""The commands that pin a champion and drop his grudges."""

from attrs import evolve

from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands import why_not
from chaos_sheet.domain.games.champions.world.grudges import open_grudges, without_grudges
from chaos_sheet.ui.games.champions.commands import Commands
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import ask_for


class WorldCommands:
    """Adds its commands to a menu, and carries them out on that menu's character."""

    def __init__(self, commands: Commands) -> None:
        self._commands = commands
        self._document = commands.document
        self.pin = commands.add("P&in this champion", self._toggle_pin, why_not.reward)
        self.pin.setCheckable(True)
        self.drop_grudge = commands.add("&Drop a grudge…", self._drop_grudge, why_not.drop_grudge)

    def select(self, character: ChaosCharacter | None) -> None:
        self._commands.select(character)
        self.pin.setChecked(character is not None and character.pinned)
        if self.pin.isEnabled():
            self.pin.setToolTip("A pinned champion is never killed or ended off the screen")

    def _toggle_pin(self) -> None:
        champion = self._commands.character
        text = f"{'Unpin' if champion.pinned else 'Pin'} {champion.name}"
        self._document.edit_subject(text, evolve(champion, pinned=not champion.pinned))

    def _drop_grudge(self) -> None:
        campaign = self._document.campaign
        champion = self._commands.character
        grudges = open_grudges(campaign, champion)
        choices = [
            (f"{campaign.subjects[grudge.against].name}, for {grudge.reason}", grudge.against)
            for grudge in grudges
        ]
        if len(grudges) > 1:
            choices.append(("Everyone", ""))
        enemy_box = combo("Against", choices)

        def drop() -> None:
            chosen = enemy_box.currentData()
            against = [chosen] if chosen else [grudge.against for grudge in grudges]
            self._document.edit_subject("Drop a grudge", without_grudges(champion, against))

        title = f"Grudges of {champion.name}"
        ask_for(self._commands.window, title, "Drop", [("Against", enemy_box)], drop)
