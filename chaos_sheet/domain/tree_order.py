"""How the GM has arranged the top of the campaign tree."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count

from attrs import evolve, frozen

GROUP_PREFIX = "group:"
"""How a group's id starts. No subject's id has a colon."""


@frozen
class Group:
    """A named part of the tree."""

    id: str
    name: str
    members: tuple[str, ...] = ()
    """Ids of subjects, in no order. One who retires stays a member, to come back to it."""

    def __attrs_post_init__(self) -> None:
        if not self.id.startswith(GROUP_PREFIX):
            raise ValueError(f'a group\'s id must start with "{GROUP_PREFIX}"')


@frozen
class TreeOrder:
    """The groups, order and retirements of those who follow nobody. Unknown ids are ignored."""

    order: tuple[str, ...] = ()
    """Ids of subjects. Any who are not listed come after, as they were added."""
    groups: tuple[Group, ...] = ()
    retired: tuple[str, ...] = ()
    """Those whom the GM has retired."""
    brought_back: tuple[str, ...] = ()
    """Those whom he keeps in view although their careers have ended."""

    def __attrs_post_init__(self) -> None:
        if len({group.id for group in self.groups}) < len(self.groups):
            raise ValueError("two groups have the same id")

    def is_retired(self, id: str) -> bool:
        """Returns whether the GM has retired him. It says nothing of whether he is alive."""
        return id in self.retired

    def group(self, id: str) -> Group | None:
        return next((group for group in self.groups if group.id == id), None)

    def sorted(self, ids: Iterable[str]) -> list[str]:
        """Returns these subjects' ids in the GM's order, whatever their groups."""
        positions = {id: position for position, id in enumerate(self.order)}
        return sorted(ids, key=lambda id: positions.get(id, len(self.order)))

    def with_new_group(self, name: str) -> "TreeOrder":
        """Returns the order with an empty group after the others."""
        ids = (f"{GROUP_PREFIX}{number}" for number in count(1))
        unused_id = next(id for id in ids if self.group(id) is None)
        return evolve(self, groups=(*self.groups, Group(unused_id, name)))

    def with_group_named(self, id: str, name: str) -> "TreeOrder":
        groups = (evolve(group, name=name) if group.id == id else group for group in self.groups)
        return evolve(self, groups=tuple(groups))

    def with_group_moved(self, id: str, before: str | None) -> "TreeOrder":
        """Returns the order with a group put before another, or with None after them all."""
        groups = {group.id: group for group in self.groups}
        return evolve(self, groups=tuple(groups[key] for key in moved(list(groups), id, before)))

    def without_group(self, id: str) -> "TreeOrder":
        return evolve(self, groups=tuple(group for group in self.groups if group.id != id))

    def with_member(self, id: str, group_id: str | None) -> "TreeOrder":
        """Returns the order with a subject in this group and no other, or with None in none."""
        groups = []
        for group in self.groups:
            members = _without(group.members, [id])
            if group.id == group_id:
                members = group.members if id in group.members else (*members, id)
            groups.append(evolve(group, members=members))
        return evolve(self, groups=tuple(groups))

    def with_retirement(self, id: str, is_wanted: bool, has_ended: bool) -> "TreeOrder":
        """Returns the order with a subject among the dead and retired, or out of them."""
        retired = _without(self.retired, [id])
        brought_back = _without(self.brought_back, [id])
        if is_wanted and not has_ended:
            retired += (id,)
        elif has_ended and not is_wanted:
            brought_back += (id,)
        return evolve(self, retired=retired, brought_back=brought_back)

    def after_deletion_of(self, ids: Collection[str]) -> "TreeOrder":
        return TreeOrder(
            _without(self.order, ids),
            tuple(evolve(group, members=_without(group.members, ids)) for group in self.groups),
            _without(self.retired, ids),
            _without(self.brought_back, ids),
        )


def moved(ids: Sequence[str], id: str, before: str | None) -> tuple[str, ...]:
    """Returns the ids with one put before another, or with None at the end."""
    if before == id:
        return tuple(ids)
    others = _without(ids, [id])
    position = len(others) if before is None else others.index(before)
    return (*others[:position], id, *others[position:])


def _without(ids: Iterable[str], unwanted: Collection[str]) -> tuple[str, ...]:
    return tuple(id for id in ids if id not in unwanted)
