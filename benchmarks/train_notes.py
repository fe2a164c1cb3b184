"""Fit the weights in `domain/recall/notes.py`, and print them.

Usage: python -m benchmarks.train_notes DATA

DATA is as for `benchmarks.recall notes`, and only its tuning folders are used. The model picks, among the
passages that a prompt's search finds, one that holds the needed line, or none if the prompt needs nothing.
The real prompts in turns.jsonl, which are from other projects, are further examples of the latter.
"""

import asyncio
import re
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.recall import TRAINED_ON, project_with_notes, tasks_by_project, unrelated_prompts
from particles_mcp.domain.core.settings import Settings
from particles_mcp.domain.recall.bearing import prompt_terms, with_bearings
from particles_mcp.domain.recall.notes import Signs, signs_of
from particles_mcp.domain.remarks.judging import models
from particles_mcp.host.repository.workspace import identify
from particles_mcp.host.state.home import find_home
from particles_mcp.models.embedder import OnnxEmbedder
from particles_mcp.service.core.memory import open_memory
from particles_mcp.service.core.observer import observe_session
from particles_mcp.service.recall.at_prompt import search
from particles_mcp.service.recall.recollecting import sort_of
from tests.support.sandbox import Sandbox

STEPS = 3_000


async def examples(memory, project, tasks):
    """Yield whether a prompt had a vector, its choices' signs, and which are right. The last is silence."""
    view = (await observe_session(memory, identify(str(project)))).view
    async with memory.store.read() as db:
        for task in tasks:
            finder, topic, hits = await search(memory, db, view, task["prompt"], prompt_terms(task["prompt"]))
            # The client loads these by itself.
            hits = [hit for hit in hits if not hit.stored.uri.endswith(("/MEMORY.md", "/CLAUDE.md"))]
            in_notes = with_bearings(topic, (hit for hit in hits if sort_of(hit.stored) == "note"))
            found = signs_of(topic, in_notes, models()["rarity"])
            passages = [hit.stored.evidence.passage or hit.id for hit, _ in found]
            texts = {hit.id: hit.stored.content for hit in await finder.load(passages)}
            right = [bool(re.search(task["needs"] or "$^", texts[passage], re.I)) for passage in passages]
            if any(right) or not task["needs"]:
                rows = [*(signs for _, signs in found), [0] * len(Signs._fields)]
                yield bool(topic.vector), rows, [*right, not task["needs"]]


def fit(prompts):
    """Make the right choices as likely as can be, by gradient descent with momentum."""
    signs = np.array([row for rows, _ in prompts for row in rows])
    is_right = np.array([right for _, rights in prompts for right in rights])
    prompt_of = np.repeat(np.arange(len(prompts)), [len(rows) for rows, _ in prompts])
    weights, speed = np.zeros((2, len(Signs._fields)))
    for _ in range(STEPS):
        odds = np.exp(signs @ weights)
        given, wanted = (some / np.bincount(prompt_of, some)[prompt_of] for some in (odds, odds * is_right))
        speed = 0.95 * speed + (wanted - given) @ signs / len(prompts)
        weights += 0.3 * speed
    return Signs(*weights.round(2).tolist())


async def train(projects, unrelated):
    """`projects` has the state folder, the repository and the tasks of each."""
    settings, prompts = Settings(), {True: [], False: []}
    embedder = OnnxEmbedder(settings.embedding, 120)
    for at, (state, project, own) in enumerate(projects):
        tasks = own + [{"prompt": prompt, "needs": None} for prompt in unrelated[at :: len(projects)]]
        memory = open_memory(find_home({"PARTICLES_HOME": str(state)}), settings, "memory")
        for means in (embedder, None):
            async for has_vector, *example in examples(memory._replace(embedder=means), project, tasks):
                if has_vector == bool(means):
                    prompts[has_vector].append(example)
    print(f"BY_MEANING = {fit(prompts[True])}\nBY_WORDS = {fit(prompts[False])}")


def main(data):
    with tempfile.TemporaryDirectory() as root:
        projects = []
        for name, tasks in tasks_by_project(data, "tune").items():
            box = Sandbox(Path(root, name), embeddings=True, forks=True)
            projects.append((box.state, project_with_notes(box, data, name), tasks))
        asyncio.run(train(projects, unrelated_prompts(data, TRAINED_ON)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
