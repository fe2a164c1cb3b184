"""Properties that hold over seeded random histories of two projects."""

import random

import pytest

from particles_mcp.domain.dates import timestamp

CLAIMS = [f"Service {name} listens on port {port}." for name in "ABC" for port in (3000, 4100)]


@pytest.mark.parametrize("seed", range(6))
def test_the_past_never_changes_and_no_project_changes_another(agent_in, shop, blog, clock, seed):
    rng = random.Random(seed)
    agents = [agent_in(shop), agent_in(blog)]
    pasts = []
    for _ in range(30):
        actor, bystander = rng.sample(agents, 2)
        unmoved = bystander.sees()
        claim = rng.choice(CLAIMS)
        target = rng.choice(
            [one["id"] for one in actor.call("particles_list", all_projects=True)["results"]] or [""]
        )
        tool, arguments = rng.choice(
            [
                ("particle_assert", {"content": claim}),
                ("particle_assert", {"content": claim, "subject_names": [claim[:9]], "attribute": "port"}),
                ("deposit_text", {"text": "\n\n".join(rng.sample(CLAIMS, 2))}),
                ("particle_supersede", {"supersedes_id": target, "content": claim}),
                ("particle_retract", {"particle_id": target, "reason": "Wrong"}),
            ]
        )
        refused = actor.request("call_tool", tool, arguments).is_error

        assert not refused or tool in ("particle_supersede", "particle_retract")
        assert bystander.sees() == unmoved
        assert refused or "content" not in arguments or claim in actor.sees()
        pasts.append((actor, timestamp(clock()), actor.sees()))
        clock.days_ahead += rng.choice([0.001, 1])

    for agent, moment, believed in pasts:
        assert set(agent.finds("service listens port", include="beliefs", as_of=moment)) == believed
