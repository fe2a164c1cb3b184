"""Made-up memory files and rule files of two projects, and model-labelled questions about them.

The projects disagree on ports, commands and tools, so each holds distractors for the other.
"""


def note(name, kind, description, body):
    return f"---\nname: {name}\ndescription: {description}\ntype: {kind}\n---\n\n{body}"


FILES = {
    "parcels": {
        "CLAUDE.md": """# Parcels

Parcels books couriers for online shops and tracks each delivery.

## Commands

```bash
just up                  # Start Postgres, Redis and the carrier stubs
just serve               # Start the API with reloading
just test                # Run the whole suite
just test -k NAME        # Run a single test
just types               # Check types with mypy
just seed                # Load sample shops and shipments
```

## Services

| Service | Port | Notes |
| --- | --- | --- |
| Public API | 8410 | Behind the gateway in production |
| Admin console | 8411 | Staff only |
| Carrier stubs | 8499 | Replays recorded responses |
| Postgres | 5544 | Not the default, to avoid a system install |

## Conventions

- Money is an integer number of cents. Floats are rejected in review.
- Weights are kept in grams and lengths in millimetres.
- Every timestamp is stored in UTC and converted only for display.
- Adding a dependency needs approval from the platform team.
- Log through `get_logger(__name__)`, and leave recipients' addresses out of
  every message, since the logs are shipped to an outside vendor.
- The maximum line length is 96.

### Never

- Edit anything under `parcels/proto_gen/`. Change the `.proto` file and run `just protos`.
- Change a migration that has been merged.
- Call a live carrier from a test.

## Database

- Create a migration with `just revision "what changed"`.
- Indexes on `shipments` must be built with `CONCURRENTLY`, or bookings stall while the table is locked.
- Reports read from the replica through `ReadOnlySession`.

## Releasing

1. Merge to `main`, which deploys to staging.
2. Tag the commit `rYYYY.N` to promote it to production.

To undo a bad deploy, run `just rollback`, which restores the previous image.

## Troubleshooting

| Symptom | Fix |
| --- | --- |
| `Multiple head revisions are present` | Run `just merge-heads` |
| `pg_config executable not found` | Install `libpq-dev` |
| Labels print blank | Install the `fonts-ocr-b` package |
""",
        ".claude/rules/carriers.md": """# Carrier adapters

Each carrier has one module in `parcels/carriers/` that subclasses `CarrierAdapter` and is listed in
`CARRIER_REGISTRY`.

- Requests to a carrier time out after 8 seconds.
- A failed request is retried four times, with exponential backoff.
- A booking sends an idempotency key, so that a retry cannot buy a second label.
- Record new stub responses with `RECORD_CARRIERS=1`.
""",
        ".claude/memory/MEMORY.md": """- [Frozen clock](frozen_clock.md) — cut-off tests
- [Small pull requests](small_prs.md) — how to split work
- [Webhook queue](webhook_queue.md) — why not Celery

## Odds and ends

- The Nordpost sandbox is wiped every Sunday night, so its tracking numbers stop resolving on Mondays.
- Marta owns the customs forms, and reviews every change to them.
- Staging credentials are in the team vault under `parcels/staging`.
""",
        ".claude/memory/frozen_clock.md": note(
            "frozen-clock",
            "feedback",
            "Tests of pickup cut-offs need a fixed time",
            """Use the `frozen_clock` fixture in any test that computes a pickup date.

**Why:** `test_next_pickup` failed only after 16:00, when the same-day cut-off had passed.

**How to apply:** Ask for the fixture, and do not patch `datetime` by hand.
""",
        ),
        ".claude/memory/small_prs.md": note(
            "small-prs",
            "feedback",
            "Keep refactoring apart from changes of behaviour",
            """Put a refactoring in a pull request of its own, apart from any change of behaviour.

**Why:** A pricing bug slipped through review inside a rename of 60 files.

Leave merging to the user, even when every check has passed.
""",
        ),
        ".claude/memory/webhook_queue.md": note(
            "webhook-queue",
            "project",
            "Webhooks go through an outbox table",
            """We chose an outbox table over Celery for webhooks, because an event must commit together with
its shipment.

The dispatcher gives up on a shop's endpoint after 72 hours and emails its owner.

Payloads are signed with HMAC-SHA256, in the `X-Parcels-Signature` header.
""",
        ),
    },
    "storefront": {
        "AGENTS.md": """# Storefront

## Setup

Install the dependencies with pnpm, never with npm or yarn:

```sh
pnpm install --frozen-lockfile
```

Node 22 or later is required. Copy `.env.sample` to `.env.local` for the environment variables.

## Everyday work

- The development server listens on port 4300.
- Storybook listens on port 6100.
- `pnpm unit path/to/file` runs one test file.
- `pnpm e2e --headed` runs the browser tests in a visible window.
- `pnpm tidy` formats and lints, and must pass before a commit.
- Commit subjects start with the ticket number, as in `SF-212 Fix the basket badge`.

## Layout

- `src/routes/` holds one folder for each page.
- `src/ui/` holds the shared components, which may not import from `src/routes/`.
- `src/api/client.gen.ts` is generated by `pnpm codegen`, and edits to it are lost.
- `config/flags.json` lists the feature flags.

## Styling

- Colours come from the tokens in `src/ui/palette.css`. Hex values in components fail the lint.
- Icons are inline SVG, since the icon font was removed.
- Animations must respect `prefers-reduced-motion`.

## Translations

Text that a shopper sees goes through `t()`. Add only the English string: the other languages are
filled in by an agency each Thursday.

## Performance

The first page's JavaScript must stay under 170 KB, which CI enforces. Load anything heavy with `lazyRoute`.
""",
        ".cursor/rules/checkout.mdc": """---
description: Checkout and payment
alwaysApply: false
---
# Checkout

- Card numbers never touch our code. They are typed into the payment provider's iframe.
- Totals are computed by the server, and the client only displays them.
- `useBasketLock` stops a second tab from changing the basket during payment.
- An abandoned basket expires after 14 days.
""",
        ".claude/memory/MEMORY.md": """# Notes

## Gotchas

- A hydration mismatch on the product page usually means that a price was formatted with the browser's
  locale. Pass the shop's locale to `formatPrice`.
- The build runs out of heap on small machines unless `NODE_OPTIONS=--max-old-space-size=6144` is set.
- Safari drops the session cookie on plain HTTP, so use `pnpm dev:tls` to try signing in there.
- Screenshot tests differ between macOS and Linux. Update the baselines only in the container.

## Decisions

- We dropped Redux in March, and server data now lives in the query cache.
- Internet Explorer is not supported.

## User preferences

- Prefers short answers, without a summary at the end.
- Wants to be asked before any file is deleted.
""",
    },
}

# A question, then a piece of each line that answers it. With no piece, the right reply is an empty one.
QUESTIONS = {
    "parcels": [
        ("How do I run one test?", "-k NAME"),
        ("How do I typecheck?", "just types"),
        ("I need some example data locally", "just seed"),
        ("Which port is the admin UI on?", "8411"),
        ("what port is the db on", "5544"),
        ("Add a fuel surcharge of 2.75 euros to the price", "integer number of cents"),
        ("What unit is a parcel's weight in?", "grams"),
        ("Which time zone do we save dates in?", "UTC"),
        ("Can I add a new dep?", "needs approval"),
        ("Is it ok to log the delivery address?", "get_logger"),
        ("max line width", "length is 96"),
        ("May I edit parcels/proto_gen/label_pb2.py?", "proto_gen"),
        ("There is a typo in an old migration, can I fix it in place?", "has been merged"),
        ("Speed up the lookup of shipments by postcode with an index", "CONCURRENTLY"),
        ("ReadOnlySession", "ReadOnlySession"),
        ("How do I ship to prod?", "rYYYY"),
        ("The release broke everything, how do I revert it?", "just rollback"),
        ("alembic.util.exc.CommandError: Multiple head revisions are present for 'head'", "merge-heads"),
        ("pip fails building psycopg2: Error: pg_config executable not found.", "libpq-dev"),
        ("Why is there no text on the printed label?", "fonts-ocr-b"),
        ("Add support for a new carrier, DHL", "CarrierAdapter", "CARRIER_REGISTRY"),
        ("How long do we wait for a carrier to respond?", "8 seconds"),
        ("What stops us from paying twice for one booking?", "idempotency"),
        ("RECORD_CARRIERS", "RECORD_CARRIERS"),
        ("Nordpost returns 404 for a tracking number that worked on Friday", "wiped every Sunday"),
        ("Who should review my change to the customs declaration?", "Marta"),
        ("Where do I get the staging password?", "team vault"),
        ("Why is test_next_pickup flaky in the evening?", "`frozen_clock`", "16:00"),
        ("CI is green, should I merge?", "Leave merging"),
        ("Why don't we use Celery?", "over Celery"),
        ("How can a shop verify that a webhook came from us?", "HMAC"),
        ("How do I update the screenshot baselines?",),
        ("What is a good wine with fish?",),
    ],
    "storefront": [
        ("How do I install deps?", "never with npm", "frozen-lockfile"),
        ("Which node version?", "Node 22"),
        ("where do env vars go", ".env.sample"),
        ("Which port is the dev server on?", "4300"),
        ("How do I run a single test?", "pnpm unit"),
        ("I want to watch the end-to-end tests as they run", "--headed"),
        ("What do I have to run before committing?", "pnpm tidy"),
        ("What should a commit message look like?", "SF-212"),
        ("Can I add a field to client.gen.ts?", "codegen"),
        ("Where are feature toggles defined?", "flags.json"),
        ("Make the sale badge #ff3355", "palette.css"),
        ("Do I need to write the German text too?", "only the English", "agency"),
        ("CI says the bundle is too big", "170 KB"),
        ("lazyRoute", "lazyRoute"),
        ("Build our own credit card input", "iframe"),
        ("Can I add up the order total in the browser?", "Totals are computed"),
        ("useBasketLock", "useBasketLock"),
        ("How long is a cart kept?", "14 days"),
        ("Error: Hydration failed because the server rendered text didn't match the client", "hydration"),
        ("FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory", "NODE_OPTIONS"),
        ("Why can't I log in with Safari locally?", "dev:tls"),
        ("The visual tests pass on my Mac but fail in CI", "Screenshot tests"),
        ("Should I put this in a Redux store?", "dropped Redux"),
        ("Can I remove these unused files?", "any file is deleted"),
        ("Why don't we use Celery?",),
        ("Who won the chess championship?",),
    ],
}


def questions(project):
    """In the form of the benchmark's."""
    for question, *pieces in QUESTIONS[project]:
        answers = {}
        for piece in pieces:
            ((path, number),) = (
                (path, number)
                for path, text in FILES[project].items()
                for number, line in enumerate(text.split("\n"), 1)
                if piece in line
            )
            answers.setdefault(path, []).append(number)
        yield {"question": question, "answers": answers}
