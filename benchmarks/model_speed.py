"""SmolLM3 on the built-in server, beside llama-bench. Usage: benchmarks/run model_speed LLAMA_BENCH

LLAMA_BENCH is the path of that program, such as conda-forge's.
"""

import asyncio
import json
import subprocess
import sys
import time
from contextlib import suppress

import httpx

from assistant.app import FEATURES
from assistant.base.values import Trigger
from assistant.core.chats.chat import Chat
from assistant.core.core import Core
from assistant.inference.catalogue import SMOLLM3
from assistant.inference.threads import thread_count
from benchmarks.common import profile_with_starter, report
from tests.support.prose import STIFF
from tests.support.timings import timings_heard

TOKENS_READ = 256
TOKENS_WRITTEN = 32
LEAST_RATIO = 0.95
MOST_EXTRA_TOKENS = 40
JOB_RUNS_SECONDS = 4


def speeds_of_llama_bench(program, file):
    sizes = (
        "-p",
        str(TOKENS_READ),
        "-n",
        str(TOKENS_WRITTEN),
        "-r",
        "1",
        "-t",
        str(thread_count()),
        "-fa",
        "1",
    )
    printed = subprocess.run(
        [program, "-m", file, *sizes, "-o", "json"], capture_output=True, check=True
    ).stdout
    return [row["avg_ts"] for row in json.loads(printed)]


async def post(access, path, body):
    async with httpx.AsyncClient(trust_env=False, timeout=300) as client:
        headers = {"Authorization": f"Bearer {access.key}"}
        return (
            await client.post(access.base_url.removesuffix("/v1") + path, json=body, headers=headers)
        ).json()


async def report_speeds(access, theirs):
    # It writes at random, so that drafting finds nothing to repeat.
    body = {"prompt": list(range(1000, 1000 + TOKENS_READ)), "n_predict": TOKENS_WRITTEN, "ignore_eos": True}
    timings = (await post(access, "/completion", body | {"temperature": 2, "seed": 1}))["timings"]
    ours = (timings["prompt_per_second"], timings["predicted_per_second"])
    for what, our, their in zip(("Reading", "Writing"), ours, theirs, strict=True):
        ratio = our / their
        report(
            f"{what}, tokens a second",
            f"{our:.1f}",
            f"{their:.1f}",
            f"{ratio:.2f}×",
            "≥ 0.95×",
            ratio >= LEAST_RATIO,
        )


async def follow_up(core, access, chat, question):
    """Returns the tokens that it read beyond its own, and the seconds that it waited for the server."""
    own = len((await post(access, "/tokenize", {"content": question}))["tokens"])
    began = time.perf_counter()
    with timings_heard() as heard:
        await core.orchestrator.ask(question, chat, Trigger.COMMAND_LINE)
    seconds = time.perf_counter() - began
    (timings,) = heard
    return timings["prompt_n"] - own, seconds - (timings["prompt_ms"] + timings["predicted_ms"]) / 1000


async def report_follow_ups(core, access):
    chat = Chat()
    await core.orchestrator.ask("In two sentences, why is the sky blue?", chat, Trigger.COMMAND_LINE)
    extra, _ = await follow_up(core, access, chat, "And on Mars?")
    report("A follow-up's tokens beyond its own", extra, "", "", "≤ 40", extra <= MOST_EXTRA_TOKENS)

    reading = core.background_model.whole_reply(core.llm.target(), frozenset(), "Sum it up.", STIFF * 3, None)
    job = asyncio.create_task(reading)
    await asyncio.sleep(JOB_RUNS_SECONDS)
    job.cancel()  # as the jobs' runner does when a turn begins
    extra, waited = await follow_up(core, access, chat, "And on Venus?")
    with suppress(asyncio.CancelledError):
        await job
    report("The same, after a job", extra, "", "", "≤ 40", extra <= MOST_EXTRA_TOKENS)
    report("Its wait for the job to give way", f"{waited:.2f} s", "", "", "≤ 1 s", waited <= 1)


async def measure(profile, theirs):
    async with Core(profile.paths, FEATURES).running() as core:
        target = core.llm.target()
        async with core.embedded.use(target.file, target.context_tokens) as access:
            await report_speeds(access, theirs)
            await report_follow_ups(core, access)


def main(llama_bench):
    with profile_with_starter() as profile:
        profile.run("models", "install", SMOLLM3.id)
        profile.configure({"llm.model": SMOLLM3.id})
        theirs = speeds_of_llama_bench(llama_bench, profile.paths.models / SMOLLM3.installed_as)
        asyncio.run(measure(profile, theirs))


if __name__ == "__main__":
    main(sys.argv[1])
