"""Keeps a "Why:" or a "How to apply:" with the rule that it explains."""

from particles_mcp.domain.kinds import kind_of
from particles_mcp.domain.standalone import leans_on
from particles_mcp.domain.statements import MAX_BELIEF_CHARS
from particles_mcp.formats.markdown_prose import Draft

# A reason can run to a page of history. Its opening goes with the rule, and the rest is found as a passage.
_RIDER_CHARS = 220


def attach_riders(runs: list[list[Draft]], one_topic: bool) -> list[Draft]:
    """The drafts of all `runs`, with each rider joined to the statement that opens the run before it.

    With `one_topic` it joins the first statement since the previous rider, unless it follows a rule that
    opens its own run. A rider with nothing before it is returned as it came.
    """
    drafts: list[Draft] = []
    rule: int | None = None
    taken: dict[str, int] = {}
    for run in runs:
        for position, draft in enumerate(run):
            if not draft.rider:
                # Outside a memory file, a rider in the same paragraph is about the sentence next to it.
                next_to_rider = position + 1 < len(run) and run[position + 1].rider
                has_own_reason = next_to_rider and position == 0 and kind_of(draft.content) == "rule"
                is_next = has_own_reason if one_topic else position == 0 or next_to_rider
                if rule is None or taken or is_next:
                    rule, taken = len(drafts), {}
                drafts.append(draft)
            elif rule is None:
                drafts.append(draft)
            else:
                opening = draft.rider not in taken
                taken[draft.rider] = taken.get(draft.rider, 0) + len(draft.content)
                joined = drafts[rule].followed_by(draft.under(draft.rider) if opening else draft)
                has_room = opening or taken[draft.rider] <= _RIDER_CHARS
                if has_room and len(joined.content) <= MAX_BELIEF_CHARS:
                    drafts[rule] = joined
                elif (
                    draft.rider != "Why" and kind_of(draft.content) == "rule" and not leans_on(draft.content)
                ):
                    drafts.append(draft._replace(rider=""))
    return drafts
