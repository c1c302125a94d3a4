"""How the GM has arranged the top of the campaign tree."""

from collections.abc import Collection

from attrs import evolve, frozen


@frozen
class TreeOrder:
    order: tuple[str, ...] = ()
    """Ids of subjects. Any who are not listed come after, as they were added."""

    def after_deletion_of(self, ids: Collection[str]) -> "TreeOrder":
        return evolve(self, order=tuple(id for id in self.order if id not in ids))
