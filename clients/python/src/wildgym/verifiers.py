"""verifiers (its v1 API): a taskset, with the harness that plays it. Its id is "wildgym_verifiers"."""

from __future__ import annotations

import asyncio
import itertools
from collections.abc import Iterator
from typing import Any

import verifiers.v1 as vf
from openai import AsyncOpenAI

from wildgym._aio import AsyncClient
from wildgym._codec import encode_settings
from wildgym._errors import Error
from wildgym._play import converse
from wildgym._text import graded, metrics, shared
from wildgym._types import Result

__all__ = ["Env", "Harness", "Taskset"]


class TasksetConfig(vf.TasksetConfig):
    address: str = "127.0.0.1:7450"
    """The wildgym server, or several with commas between them."""
    client: dict[str, Any] = {}  # noqa: RUF012 - pydantic copies it
    """Further arguments of wildgym.AsyncClient."""
    settings: dict[str, Any] = {}  # noqa: RUF012
    """The episodes' settings. Task n has their seed plus n."""


class TaskData(vf.TaskData):
    address: str
    client: dict[str, Any]
    settings: dict[str, Any]


class Task(vf.Task[TaskData]):
    pass


class Taskset(vf.Taskset[Task, TasksetConfig]):
    """One task for each seed, without end. Its rollouts start alike, so they are a group."""

    INFINITE = True

    def load(self) -> Iterator[Task]:
        config = self.config
        encode_settings(config.settings)  # a typo should fail now, not in each rollout
        if "token" in config.client:
            raise ValueError("set WILDGYM_TOKEN in place of client.token, which every trace would store")
        for seed in itertools.count(int(config.settings.get("seed", 0))):
            data = TaskData(
                name=f"seed {seed}",
                prompt="(the episode's opening)",  # verifiers wants one, and the harness does not use it
                address=config.address,
                client=config.client,
                settings={**config.settings, "seed": seed},
            )
            yield Task(data, config.task)


class Harness(vf.Harness[vf.HarnessConfig]):
    """Plays in this process. A failure on our side is the trace's error, and never its reward."""

    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self, ctx: Any, trace: Any, runtime: Any, endpoint: str, secret: str, mcp_urls: Any, data: TaskData
    ) -> Any:
        env: AsyncClient = shared(AsyncClient, data.address, **data.client)
        llm = AsyncOpenAI(base_url=endpoint, api_key=secret, max_retries=0, timeout=None)

        async def create(**conversation: Any) -> Any:
            return await llm.chat.completions.create(model=ctx.model, **conversation)

        async with llm, await env.reset(**data.settings) as episode:
            try:
                await converse(episode, create)
            except asyncio.CancelledError:  # verifiers scores a rollout that runs out of time
                _record(trace, await episode.close())
                raise
            except Exception as error:
                # It ends one at its limit of turns or tokens by refusing a request.
                if trace.stop_condition is None or isinstance(error, Error):
                    raise
            _record(trace, await episode.close())
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


def _record(trace: Any, result: Result) -> None:
    trace.record_reward("wildgym", graded(result).reward)
    trace.record_metrics(metrics(result))
    trace.info["step_rewards"] = result.turn_rewards


class EnvConfig(vf.EnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())
    """The policy. It runs no code, so it needs no sandbox."""


class Env(vf.Env[EnvConfig]):
    """One agent, on the local runtime."""

    async def run(self, task: Task, agents: Any) -> None:
        await agents.agent.run(task)
