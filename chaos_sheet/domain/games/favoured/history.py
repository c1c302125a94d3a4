"""How a series' steps are listed, in the history and beside the tracker."""

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.domain.games.favoured import telling
from chaos_sheet.domain.games.favoured.series import Series
from chaos_sheet.domain.history.snapshots import SnapshotHistory


class SeriesHistory(SnapshotHistory):
    """A history that lists a challenge's rounds, which the chronicle leaves out."""

    sentences = staticmethod(telling.sentences)

    def items(self, campaign: Campaign, id: str) -> list[HistoryItem]:
        steps = campaign.get(id, Series).steps
        return [
            evolve(item, notes=(*step.rounds, *item.notes))
            for item, step in zip(super().items(campaign, id), steps, strict=True)
        ]


def latest_lines(series: Series) -> list[str]:
    """Returns the latest step's last round, if it has any, and its notes."""
    latest = series.steps[-1]
    lines = [*latest.rounds[-1:], " ".join(latest.notes)]
    return [line for line in lines if line]
