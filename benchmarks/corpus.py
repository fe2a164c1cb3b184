"""Seeded, made-up beliefs about a fleet of services, with a question for each."""

import itertools
import random

AREAS = """billing search checkout inventory shipping identity ledger catalogue pricing fraud email reporting
    audit gateway media routing quota refund tenant upload""".split()  # noqa: SIM905
PARTS = "api worker cache scheduler importer exporter proxy indexer dashboard notifier".split()  # noqa: SIM905
FORMS = (
    ("fact", "The {0} listens on port {1}.", "Which port does the {0} listen on?"),
    (
        "rule",
        "Always run `make check-{1}` before you deploy the {0}.",
        "What must run before deploying the {0}?",
    ),
    ("decision", "We chose a pool of {1} connections for the {0}.", "How big is the {0} connection pool?"),
    ("fact", "The {0} keeps its settings in config/{1}.toml.", "Where is the {0} configured?"),
    ("lesson", "The {0} ran out of memory until batches were cut to {1} rows.", "Why did the {0} crash?"),
    ("fact", "Requests to the {0} time out after {1} ms.", "What is the timeout of the {0}?"),
    (
        "playbook",
        "To roll back the {0}, redeploy build {1} and clear its queue.",
        "How do I roll back the {0}?",
    ),
    ("fact", "The {0} keeps its logs for {1} hours.", "How long are {0} logs kept?"),
    ("preference", "Prefer pull requests under {1} lines for the {0}.", "How large may a {0} change be?"),
    ("reference", "The runbook of the {0} is at docs/runbooks/{1}.md.", "Where is the {0} runbook?"),
)


def beliefs(count, seed=1):
    """Ten for each service: its name, the claim, and a question that the claim answers."""
    rng = random.Random(seed)
    services = (f"{area}-{part}-{n}" for n in itertools.count(1) for area in AREAS for part in PARTS)
    everything = (
        (
            service,
            {"content": claim.format(service, rng.randrange(100, 9999)), "kind": kind},
            ask.format(service),
        )
        for service in services
        for kind, claim, ask in FORMS
    )
    return list(itertools.islice(everything, count))
