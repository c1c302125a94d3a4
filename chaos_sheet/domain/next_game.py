"""What the GM keeps towards his next game."""

from collections.abc import Mapping

from attrs import evolve, field, frozen


@frozen
class NextGame:
    """His plans, and which news and hooks he has already used."""

    plans: str = ""
    """Secret."""
    news_after: int = 0
    """The campaign's `sequence` when the GM last marked a game as played."""
    used_hooks: Mapping[str, str] = field(factory=dict)
    """By subject id, the hook that he has ticked off: its row's name, or else its words."""

    def has_used(self, subject_id: str, hook: str) -> bool:
        return self.used_hooks.get(subject_id) == hook

    def with_hook(self, subject_id: str, hook: str, used: bool) -> "NextGame":
        """Returns this with a subject's hook ticked off, or open."""
        used_hooks = {id: text for id, text in self.used_hooks.items() if id != subject_id}
        if used:
            used_hooks[subject_id] = hook
        return evolve(self, used_hooks=used_hooks)
