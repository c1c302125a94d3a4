"""Copying a champion and his retinue, into the same campaign or another."""

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.champions.character import Character, make_id
from chaos_sheet.domain.champions.house_rules import cap_note, house_rules
from chaos_sheet.domain.champions.steps import Cap, Join, Lead, Operation, Serve, Step


def copy_into(campaign: Campaign, source: Campaign, id: str) -> tuple[Campaign, str]:
    """The copy stands alone. Its steps get new numbers, and lie as many days back as they did."""
    family = [source.get(each.id, Character) for each in source.family(id)]
    old_seqs = sorted(step.seq for each in family for step in each.steps)
    seqs = {old: campaign.sequence + n for n, old in enumerate(old_seqs, start=1)}
    ids = {each.id: make_id(each.name, seqs[each.steps[0].seq]) for each in family}

    def still_known(other: str | None) -> str | None:
        return ids.get(other or "") or (
            other if isinstance(campaign.subjects.get(other or ""), Character) else None
        )

    def operations(op: Operation, is_head: bool) -> list[Operation]:
        match op:
            case Join() if is_head:
                return [Lead()]
            case Join():
                return [evolve(op, leader=ids[op.leader]) if op.leader in ids else Join(ids[id])]
            case Lead():
                return [Lead(still_known(op.succeeding))]
            case Serve():
                return [Serve(sponsor)] if (sponsor := still_known(op.sponsor)) else []
        return [op]

    def step(old: Step, is_head: bool) -> Step:
        ops = tuple(new for op in old.ops for new in operations(op, is_head))
        day = min(old.day + campaign.day - source.day, campaign.day)
        return evolve(old, seq=seqs[old.seq], cause=seqs.get(old.cause or 0), ops=ops, day=day)

    copies, sequence, capped = [], campaign.sequence + len(seqs), house_rules(campaign).capped
    for each in family:
        steps = tuple(step(old, each.id == id) for old in each.steps)
        if each.standing.capped != capped:
            sequence += 1
            steps += (
                Step(
                    sequence,
                    "House rule",
                    None,
                    (cap_note(capped),),
                    (),
                    (Cap(capped),),
                    campaign.day,
                ),
            )
        copies.append(evolve(each, id=ids[each.id], rivals=(), steps=steps))
    return evolve(campaign.with_subjects(*copies), sequence=sequence), ids[id]
