"""What the `[[Name]]` links in notes lead to, and how they follow a change of name."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.sheets.notes import LINK, NAMESAKE_NUMBER
from chaos_sheet.domain.world import Place


class Names(NamedTuple):
    """The names by which a link may call a subject or a place."""

    short: str
    full: str
    """With his epithet, if he has one."""


class LinkTargets:
    """The subjects and places of one version of a campaign, by name, whatever its case.

    Of those who share a name, it means the earliest. The next is "Name#2", and so on.
    """

    def __init__(self, campaign: Campaign) -> None:
        targets: list[Subject | Place] = [*campaign.subjects.values(), *campaign.world.places]
        self.names = {target.id: _names_of(target) for target in targets}
        self._ids: dict[str, list[str]] = {}
        for id, names in self.names.items():
            for key in {names.short.casefold(), names.full.casefold()}:
                self._ids.setdefault(key, []).append(id)

    def find(self, link: str) -> str | None:
        """Returns the id that the text between a link's brackets leads to, if any."""
        key = _key(link)
        if key in self._ids:
            return self._ids[key][0]
        name = NAMESAKE_NUMBER.sub("", key)
        for number, id in enumerate(self._ids.get(name, ()), start=1):
            if key == f"{name}#{number}":
                return id
        return None

    def link_to(self, id: str, in_full: bool = True) -> str:
        """Returns the text of a link that leads to this subject or place."""
        names = self.names[id]
        if not in_full and self.find(names.short) == id:
            return names.short
        number = self._ids[names.full.casefold()].index(id) + 1
        return names.full if number == 1 else f"{names.full}#{number}"

    def matching(self, typed: str) -> Iterator[str]:
        """Yields the ids of those whose names start with this text, and then that contain it."""
        key = _key(typed)
        later = []
        for id, names in self.names.items():
            position = names.full.casefold().find(key)
            if position == 0:
                yield id
            elif position > 0:
                later.append(id)
        yield from later


def changed_names(before: Campaign, after: Campaign) -> set[str]:
    """Returns, case-folded, each name that a subject or a place has taken or given up."""
    ids = after.subjects.ids_differing_from(before.subjects)
    differences = _named(before, ids) ^ _named(after, ids)
    return {name.casefold() for _, names in differences for name in names}


def _named(campaign: Campaign, ids: Iterable[str]) -> set[tuple[str, Names]]:
    """Returns the id and names of each of these subjects that exists, and of every place."""
    subjects = (campaign.subjects[id] for id in ids if id in campaign.subjects)
    targets: list[Subject | Place] = [*subjects, *campaign.world.places]
    return {(target.id, _names_of(target)) for target in targets}


def with_links_kept(before: Campaign, after: Campaign, start: Campaign | None = None) -> Campaign:
    """Returns `after` with its links reworded, where they would no longer lead where they did.

    A name that is being typed may pass through one that a link to nothing has. So that the link is
    not carried off, `start` is the campaign as it was when the typing began.
    """
    if not changed_names(before, after):
        return after
    start = start or before
    reword = _Rewording(start, after)

    def kept(at_start: str, old: str, new: str) -> str:
        # A note that this very change wrote already goes by the new names.
        return LINK.sub(reword, at_start) if new == old and "[[" in new else new

    plans = kept(start.next_game.plans, before.next_game.plans, after.next_game.plans)
    reworded = list(_reworded_subjects(start, before, after, kept))
    return evolve(
        after.with_subjects(*reworded) if reworded else after,
        world=evolve(after.world, places=tuple(_reworded_places(start, before, after, kept))),
        next_game=evolve(after.next_game, plans=plans),
    )


_Kept = Callable[[str, str, str], str]
"""Returns the note to keep, given it as the typing began, before the change and after it."""


def _reworded_subjects(
    start: Campaign, before: Campaign, after: Campaign, kept: _Kept
) -> Iterator[Subject]:
    for id, new in after.subjects.items():
        has_links = "[[" in new.notes or "[[" in new.public_notes
        if has_links and id in before.subjects:
            old = before.subjects[id]
            first = start.subjects.get(id, old)
            notes = kept(first.notes, old.notes, new.notes)
            public_notes = kept(first.public_notes, old.public_notes, new.public_notes)
            if (notes, public_notes) != (new.notes, new.public_notes):
                yield evolve(new, notes=notes, public_notes=public_notes)


def _reworded_places(
    start: Campaign, before: Campaign, after: Campaign, kept: _Kept
) -> Iterator[Place]:
    for new in after.world.places:
        if old := before.world.place(new.id):
            first = start.world.place(new.id) or old
            text = kept(first.text, old.text, new.text)
            yield evolve(new, text=text, notes=kept(first.notes, old.notes, new.notes))
        else:
            yield new


class _Rewording:
    """Turns a link of one campaign into a link to the same target in another."""

    def __init__(self, old: Campaign, new: Campaign) -> None:
        self._campaigns = (old, new)
        self._changed_names = changed_names(old, new)
        self._targets: list[LinkTargets] = []

    def __call__(self, link: re.Match[str]) -> str:
        key = _key(link[1])
        if self._changed_names.isdisjoint((key, NAMESAKE_NUMBER.sub("", key))):
            return link[0]
        # Built on first use, as most changes of name concern no link.
        self._targets = self._targets or [LinkTargets(campaign) for campaign in self._campaigns]
        old, new = self._targets
        id = old.find(link[1])
        if id is None or new.find(link[1]) == id:
            return link[0]
        if id not in new.names:
            # Nothing is numbered 0, so a link to one who is gone cannot pass to a namesake.
            return f"[[{old.names[id].full}#0]]" if new.find(link[1]) else link[0]
        was_short = key == old.names[id].short.casefold()
        return f"[[{new.link_to(id, in_full=not was_short)}]]"


def _names_of(target: Subject | Place) -> Names:
    # Only a character has a full name.
    full_name: str = getattr(target, "full_name", target.name)
    return _link_names(target.name, full_name)


@lru_cache(maxsize=8192)
def _link_names(name: str, full_name: str) -> Names:
    return Names(_fit_for_a_link(name), _fit_for_a_link(full_name))


def _fit_for_a_link(name: str) -> str:
    return " ".join(name.replace("[", "(").replace("]", ")").split()) or "Unnamed"


def _key(link: str) -> str:
    return " ".join(link.split()).casefold()
