"""A server keeps long lists of holders and ranks them with numpy. A hook must find the same without."""

import asyncio
import random

from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.text.terms import terms_of
from particles_mcp.host.state.home import Home
from particles_mcp.service.core.memory import open_memory
from particles_mcp.store.indexes import keywords
from particles_mcp.store.whole import derived

SHARES = {
    "cache": 0.9,
    "queue": 0.7,
    "retry": 0.4,
    "lease": 0.01,
    "cache_key": 0.3,
    "precache": 0.3,
    "absent": 0,
}


async def add(store, numbers, rng):
    texts = {n: " ".join(word for word, share in SHARES.items() if rng.random() < share) for n in numbers}
    items = [{"number": n, "id": f"x{n}", "content": text, "context": ""} for n, text in texts.items()]
    async with store.write("user", "test") as tx:
        await tx.add("items", items)
        await keywords.index(tx.db, items)


async def purge_after(store, number):
    async with store.rewrite(dry_run=False) as db:
        await db.fetch("INSERT INTO erasing VALUES (1)")
        await db.fetch(f"DELETE FROM items WHERE number > {number}")
        await derived.follow_erasure(db)
    async with store.read() as db:
        await db.scrub()


async def ranked(store):
    async with store.read() as db:
        postings = await keywords.postings(db, terms_of(" ".join([*SHARES, "cache"])))
    return postings.counts, list(postings.best_first)


def test_a_server_and_a_hook_rank_many_holders_alike_while_items_come_and_go(tmp_path):
    home, rng = Home(str(tmp_path), ""), random.Random(1)
    server, hook = (open_memory(home, Settings(), "memory", threaded=kept).store for kept in (True, False))

    async def compare():
        for first, last in ((1, 2_000), (2_001, 2_500), (1_501, 2_600), (2_601, 3_400)):
            if first == 1_501:
                await purge_after(hook, 1_500)
            await add(hook, range(first, last + 1), rng)
            found = await ranked(server)
            assert found == await ranked(hook)
            assert len(found[1]) > 0.9 * last

    try:
        asyncio.run(compare())
    finally:
        asyncio.run(server.close())
        asyncio.run(hook.close())
