"""Measures tool steps a second from one Python process: one by one with asyncio, and batched."""

import argparse
import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import wildgym

STEPS = 20  # of each episode in a round
Plan = Sequence[tuple[Any, wildgym.Message]]


def starts(count: int) -> list[wildgym.Settings]:
    return [{"seed": seed, "tasks": 1, "type_mix": {"single": 1}} for seed in range(count)]


def first_calls(env: wildgym.Client, count: int) -> list[wildgym.Message]:
    """Each start's first golden call, which the benchmark plays again and again."""
    calls = []
    for start in starts(count):
        with env.reset(**start) as episode:
            calls.append(next(action for action in episode.solve() if "tool_calls" in action))
    return calls


def check(step: wildgym.Step | wildgym.Error) -> None:
    if isinstance(step, wildgym.Error) or step.messages[0]["role"] != "tool":
        raise SystemExit(f"not a tool step: {step}")


async def unary(client: wildgym.AsyncClient, plan: Plan) -> None:
    pending = iter(plan)

    async def caller() -> None:
        for episode, action in pending:
            for _ in range(STEPS):
                check(await episode.step(action))

    await asyncio.gather(*(caller() for _ in range(64)))


async def batched(client: wildgym.AsyncClient, plan: Plan) -> None:
    for _ in range(STEPS):
        async for _, step in client.step_many(plan):
            check(step)


async def rate(
    address: str, actions: list[wildgym.Message], play: Callable[[wildgym.AsyncClient, Plan], Awaitable[None]]
) -> tuple[float, float]:
    """Steps a second of wall time, and of this process's CPU time."""
    async with wildgym.AsyncClient(address) as client:
        episodes: list[Any] = await client.reset_many(starts(len(actions)))
        wall, cpu = time.perf_counter(), time.process_time()
        await play(client, list(zip(episodes, actions, strict=True)))
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        await client.close_many(episodes)
    return len(actions) * STEPS / wall, len(actions) * STEPS / cpu


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenarios", default="pack:travel", help="a pack")
    parser.add_argument("--episodes", type=int, default=512, help="the size of a batch")
    parser.add_argument("--rounds", type=int, default=5, help="the figures are medians over these")
    options = parser.parse_args()
    with wildgym.serve(options.scenarios, offer_solve=True) as env:
        actions = first_calls(env, options.episodes)
        rounds = [
            [asyncio.run(rate(env.address, actions, play)) for play in (unary, batched)] for _ in range(options.rounds)
        ]
    for column, unit in enumerate(("a second", "per second of client CPU")):
        one, many = (statistics.median(each[way][column] for each in rounds) for way in (0, 1))
        print(f"tool steps {unit}: unary asyncio {one:,.0f}, batched {many:,.0f}, ratio {many / one:.1f}")


if __name__ == "__main__":
    main()
