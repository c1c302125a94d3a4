"""Copying a champion and his retinue, into the same campaign or another."""

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.champions.character import Character, make_id
from chaos_sheet.domain.champions.steps import Join, Lead, Operation, Step


def copy_into(campaign: Campaign, source: Campaign, id: str) -> tuple[Campaign, str]:
    """The copy stands alone. Its steps get new numbers, in the same order."""
    family = [source.get(each.id, Character) for each in source.family(id)]
    old_seqs = sorted(step.seq for each in family for step in each.steps)
    seqs = {old: campaign.sequence + n for n, old in enumerate(old_seqs, start=1)}
    ids = {each.id: make_id(each.name, seqs[each.steps[0].seq]) for each in family}

    def operation(op: Operation, is_head: bool) -> Operation:
        if not isinstance(op, Join):
            return op
        if is_head:
            return Lead()
        return evolve(op, leader=ids[op.leader]) if op.leader in ids else Join(ids[id])

    def step(old: Step, is_head: bool) -> Step:
        ops = tuple(operation(op, is_head) for op in old.ops)
        return evolve(old, seq=seqs[old.seq], cause=seqs.get(old.cause or 0), ops=ops)

    copies = (
        evolve(
            each,
            id=ids[each.id],
            rivals=(),
            steps=tuple(step(s, each.id == id) for s in each.steps),
        )
        for each in family
    )
    return evolve(campaign.with_subjects(*copies), sequence=campaign.sequence + len(seqs)), ids[id]
