"""The dialog for typing a hero in, or starting from a ready-made one."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.citadel import table_ids
from chaos_sheet.domain.games.citadel.entries import MOST, ReadyHero, Ware
from chaos_sheet.domain.games.citadel.enums import CLASSES, Alignment, Stat
from chaos_sheet.domain.games.citadel.locations import locations
from chaos_sheet.domain.games.citadel.turns import NewHero, Revise
from chaos_sheet.domain.games.citadel.visit import Adventure, Hero, Holding, holdings
from chaos_sheet.ui.widgets.basics import label, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.messages import report_user_errors

_DEFAULT_HERO = Hero(arms=7, magic=7, craft=3, vitae=10, gold=3)
_MOST_GOLD = 99_999


class HeroForm(Dialog):
    """A dialog that edits an adventure's hero, or makes a new hero if `adventure` is None."""

    def __init__(
        self, parent: QWidget, document: CampaignDocument, adventure: Adventure | None
    ) -> None:
        title = "Edit the hero" if adventure else "A new hero"
        verb = "Apply" if adventure else "Set out"
        super().__init__(parent, title, verb)
        self._document = document
        self._adventure = adventure
        library = document.library
        self._ready_heroes = {
            hero.id: hero for hero in library.entries(table_ids.HEROES, ReadyHero)
        }
        self._places = locations(library)
        self.ready = combo(
            "Ready-made", ((hero.name, id) for id, hero in self._ready_heroes.items())
        )
        self.place = combo("At", ((place.name, place.id) for place in self._places))
        self.about = label(style="faint")
        self.name = QLineEdit()
        self.items = QLineEdit()
        self.spells = QLineEdit()
        self.calling = combo("Class", ((calling, calling) for calling in CLASSES))
        self.calling.setEditable(True)
        self.alignment = combo(
            "Alignment", ((alignment.title(), alignment.value) for alignment in Alignment)
        )
        self.figures = {stat.value: spin(stat.title(), 0, MOST, 0) for stat in Stat}
        self.figures[Stat.VITAE].setMinimum(1)
        self.figures |= {key: spin(key.title(), 0, _MOST_GOLD, 0) for key in ("wounds", "gold")}
        self.idle = label(style="faint")
        self._arrange()
        for box in (self.items, self.spells):
            box.textChanged.connect(self._show_holdings_without_effect)
        self._choose_unplayed_hero()
        self.ready.currentIndexChanged.connect(self._load_ready_hero)
        self.name.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))
        if adventure:
            self._show(adventure.name, adventure.visit.hero)
        else:
            self._show("A stranger", _DEFAULT_HERO)
        if self._ready_heroes and not adventure:
            self._load_ready_hero()

    @property
    def hero(self) -> Hero:
        """Returns the hero that the form now describes."""
        figures: dict[str, Any] = {key: box.value() for key, box in self.figures.items()}
        return Hero(
            calling=self.calling.currentText().strip() or "hero",
            alignment=Alignment(self.alignment.currentData()),
            items=self._read_holdings(self.items, table_ids.ITEMS, self._shown.items),
            spells=self._read_holdings(self.spells, table_ids.SPELLS, self._shown.spells),
            **figures,
        )

    def confirm(self) -> None:
        name = self.name.text().strip()
        place = self._places[self.place.currentIndex()]
        with report_user_errors(self):
            if self._adventure:
                self._document.run(f"Edit {name}", Revise(self._adventure.id, name, self.hero))
            else:
                self._document.run("New hero", NewHero(name, self.hero, place))
            self.accept()

    def _read_holdings(
        self, box: QLineEdit, catalogue_id: str, before: Iterable[Holding]
    ) -> tuple[Holding, ...]:
        """Returns the holdings named in the box. Those held `before` keep their own rules."""
        if box.text() == _join_names(before):
            return tuple(before)
        wares = self._document.library.entries(catalogue_id, Ware)
        held_rules = [holding.rule for holding in before if holding.rule]
        return holdings(box.text().split(","), (*wares, *held_rules))

    def _arrange(self) -> None:
        for box, catalogue_id in ((self.items, table_ids.ITEMS), (self.spells, table_ids.SPELLS)):
            examples = self._document.library.entries(catalogue_id, Ware)[:2]
            names = ", ".join(ware.name for ware in examples)
            box.setPlaceholderText(f"With commas between, as {names}")
        rows: list[tuple[str, QWidget]] = []
        if not self._adventure:
            rows += [("Start from", self.ready), ("", self.about)]
            if len(self._places) > 1:
                rows.append(("At", self.place))
        rows += [("Name", self.name), ("Class", self.calling), ("Alignment", self.alignment)]
        figures = [(box.accessibleName(), box) for box in self.figures.values()]
        pairs = [form(*figures[start : start + 2]) for start in range(0, len(figures), 2)]
        who = form(*rows)
        held = form(("Items", self.items), ("Spells", self.spells))
        caption_width = who.labelForField(self.alignment).sizeHint().width()
        _, first_figure = figures[0]
        for caption in (pairs[0].labelForField(first_figure), held.labelForField(self.items)):
            caption.setMinimumWidth(caption_width)
        self.arrange(who, row(*pairs, spacing=18), held, self.idle)
        self.setMinimumWidth(560)

    def _show_holdings_without_effect(self) -> None:
        hero = self.hero
        names = _join_names(holding for holding in (*hero.items, *hero.spells) if not holding.rule)
        self.idle.setText(f"Carried, but with no effect here: {names}." if names else "")

    def _choose_unplayed_hero(self) -> None:
        """Starts from the first ready-made hero whose name is not yet in the campaign."""
        taken = {adventure.name for adventure in self._document.campaign.every(Adventure)}
        for index, hero in enumerate(self._ready_heroes.values()):
            if hero.name not in taken:
                self.ready.setCurrentIndex(index)
                return

    def _load_ready_hero(self) -> None:
        ready = self._ready_heroes[self.ready.currentData()]
        self.about.setText(f"{ready.text} Change anything you like.".strip())
        with report_user_errors(self, "That hero needs mending."):
            self._show(ready.name, Hero.ready_made(ready, self._document.library))

    def _show(self, name: str, hero: Hero) -> None:
        self._shown = hero
        self.name.setText(name)
        self.calling.setCurrentText(hero.calling)
        self.alignment.setCurrentIndex(self.alignment.findData(hero.alignment.value))
        for key, box in self.figures.items():
            box.setValue(getattr(hero, key))
        self.items.setText(_join_names(hero.items))
        self.spells.setText(_join_names(hero.spells))


def _join_names(held: Iterable[Holding]) -> str:
    return ", ".join(holding.name for holding in held)
