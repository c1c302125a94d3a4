"""Typing a hero in, or taking a ready-made one."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.citadel import terms
from chaos_sheet.domain.games.citadel.entries import ReadyHero, Ware
from chaos_sheet.domain.games.citadel.locations import locations
from chaos_sheet.domain.games.citadel.terms import Alignment, Stat
from chaos_sheet.domain.games.citadel.turns import NewHero, Revise
from chaos_sheet.domain.games.citadel.visit import Adventure, Hero, Holding, holdings
from chaos_sheet.ui.widgets.basics import label, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.messages import reporting

_PLAIN = Hero(arms=5, magic=5, craft=3, vitae=8, gold=3)
_MOST_GOLD = 99_999


class HeroForm(Dialog):
    def __init__(
        self, parent: QWidget, document: CampaignDocument, adventure: Adventure | None
    ) -> None:
        words = ("Edit the hero", "Apply") if adventure else ("A new hero", "Set out")
        super().__init__(parent, *words)
        self._document = document
        self._adventure = adventure
        library = document.library
        self._ready = {each.id: each for each in library.entries(terms.HEROES, ReadyHero)}
        self._places = locations(library)
        self.ready = combo("Ready-made", ((each.name, id) for id, each in self._ready.items()))
        self.place = combo("At", ((each.name, each.id) for each in self._places))
        self.about = label(style="faint")
        self.name = QLineEdit()
        self.items = QLineEdit()
        self.spells = QLineEdit()
        self.calling = combo("Class", ((each, each) for each in terms.CLASSES))
        self.calling.setEditable(True)
        self.alignment = combo("Alignment", ((each.title(), each.value) for each in Alignment))
        self.figures = {stat.value: spin(stat.title(), 0, terms.MOST, 0) for stat in Stat}
        self.figures[Stat.VITAE].setMinimum(1)
        self.figures |= {key: spin(key.title(), 0, _MOST_GOLD, 0) for key in ("wounds", "gold")}
        self.idle = label(style="faint")
        self._arrange()
        for box in (self.items, self.spells):
            box.textChanged.connect(self._show_idle)
        self.ready.currentIndexChanged.connect(self._take_ready)
        self.name.textChanged.connect(lambda text: self.ok.setEnabled(bool(text.strip())))
        self._show(
            *((adventure.name, adventure.visit.hero) if adventure else ("A stranger", _PLAIN))
        )
        if self._ready and not adventure:
            self._take_ready()

    @property
    def hero(self) -> Hero:
        def held(box: QLineEdit, home: str, before: Iterable[Holding]) -> tuple[Holding, ...]:
            """What he had already keeps the rule that it had."""
            if box.text() == _listed(before):
                return tuple(before)
            known = (
                *self._document.library.entries(home, Ware),
                *(e.rule for e in before if e.rule),
            )
            return holdings(box.text().split(","), known)

        figures: dict[str, Any] = {key: box.value() for key, box in self.figures.items()}
        return Hero(
            calling=self.calling.currentText().strip() or "hero",
            alignment=Alignment(self.alignment.currentData()),
            items=held(self.items, terms.ITEMS, self._shown.items),
            spells=held(self.spells, terms.SPELLS, self._shown.spells),
            **figures,
        )

    def confirm(self) -> None:
        name = self.name.text().strip()
        place = self._places[self.place.currentIndex()]
        with reporting(self):
            if self._adventure:
                self._document.run(f"Edit {name}", Revise(self._adventure.id, name, self.hero))
            else:
                self._document.run("New hero", NewHero(name, self.hero, place))
            self.accept()

    def _arrange(self) -> None:
        for box, home in ((self.items, terms.ITEMS), (self.spells, terms.SPELLS)):
            names = ", ".join(each.name for each in self._document.library.entries(home, Ware)[:2])
            box.setPlaceholderText(f"With commas between, as {names}")
        rows: list[tuple[str, QWidget]] = []
        if not self._adventure:
            rows += ("Start from", self.ready), ("", self.about)
            rows += [("At", self.place)] * (len(self._places) > 1)
        rows += ("Name", self.name), ("Class", self.calling), ("Alignment", self.alignment)
        figures = [(box.accessibleName(), box) for box in self.figures.values()]
        numbers = row(*(form(*figures[n : n + 2]) for n in range(0, len(figures), 2)), spacing=18)
        self.arrange(
            form(*rows), numbers, form(("Items", self.items), ("Spells", self.spells)), self.idle
        )
        self.setMinimumWidth(560)

    def _show_idle(self) -> None:
        hero = self.hero
        names = ", ".join(each.name for each in (*hero.items, *hero.spells) if not each.rule)
        self.idle.setText(f"Carried, but with no effect here: {names}." * bool(names))

    def _take_ready(self) -> None:
        ready = self._ready[self.ready.currentData()]
        self.about.setText(f"{ready.text} Change anything you like.".strip())
        with reporting(self, "That hero needs mending."):
            self._show(ready.name, Hero.ready_made(ready, self._document.library))

    def _show(self, name: str, hero: Hero) -> None:
        self._shown = hero
        self.name.setText(name)
        self.calling.setCurrentText(hero.calling)
        self.alignment.setCurrentIndex(self.alignment.findData(hero.alignment.value))
        for key, box in self.figures.items():
            box.setValue(getattr(hero, key))
        self.items.setText(_listed(hero.items))
        self.spells.setText(_listed(hero.spells))


def _listed(held: Iterable[Holding]) -> str:
    return ", ".join(each.name for each in held)
