"""The selection: which subject the window shows, and at which point in its history."""

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign, S


@frozen(eq=False)
class Selection:
    """The subject on show, with the version of the campaign to show it from."""

    campaign: Campaign
    """The open campaign, or that campaign as it was at an earlier step."""
    subject: str | None = None
    as_of: int | None = None
    """The last step on show. None for the present."""
    editable: bool = True
    """False for the past, and for a follower who has left."""

    def subject_as(self, kind: type[S]) -> S | None:
        """Returns the selected subject, who must be of this kind, or None if there is none."""
        return None if self.subject is None else self.campaign.get(self.subject, kind)

    def editable_subject(self, kind: type[S]) -> S | None:
        """Returns the same as `subject_as`, but None if the subject may not be edited."""
        return self.subject_as(kind) if self.editable else None
