"""What is on show in the window."""

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign, S


@frozen(eq=False)
class Selection:
    campaign: Campaign
    """As it is on show: the open one, or that wound back to an earlier step."""
    subject: str | None = None
    as_of: int | None = None
    """The last step on show. None for the present."""
    editable: bool = True
    """False for the past, and for a follower who has left."""

    def subject_as(self, kind: type[S]) -> S | None:
        return None if self.subject is None else self.campaign.get(self.subject, kind)

    def editable_subject(self, kind: type[S]) -> S | None:
        return self.subject_as(kind) if self.editable else None
