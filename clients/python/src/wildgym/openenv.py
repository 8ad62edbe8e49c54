"""OpenEnv: an environment, and the app that serves it."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any

from openenv.core import env_server

from wildgym._errors import UsageError
from wildgym._sync import Client, Episode
from wildgym._text import graded
from wildgym._types import Settings

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Action", "Environment", "Observation", "create_app"]


class Action(env_server.Action):
    """An assistant message in OpenAI's form."""

    model_config = env_server.Action.model_config | {"extra": "ignore"}  # such as role

    content: Any = None
    tool_calls: Any = None


class Observation(env_server.Observation):
    """The opening, or the messages that followed an action. `done` covers both ways to end."""

    messages: list[dict[str, Any]]
    tools: list[dict[str, Any]] | None = None
    """In the opening only, as is format_prompt."""
    format_prompt: str | None = None
    truncated: bool = False


class Environment(env_server.Environment):
    """One session's episodes. A failure on our side raises, and the OpenEnv client raises in turn."""

    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, client: Client, **settings: Unpack[Settings]) -> None:
        super().__init__()
        self._client = client
        self._settings: dict[str, Any] = dict(settings)
        self._episode: Episode | None = None

    def reset(self, seed: int | None = None, episode_id: str | None = None, **settings: Any) -> Observation:
        """Takes any of an episode's settings, over the environment's own."""
        if seed is not None:
            settings["seed"] = seed
        episode = self._client.reset(**self._settings | settings)
        self.close()
        self._episode = episode
        return Observation(messages=episode.messages, tools=episode.tools, format_prompt=episode.format_prompt)

    def step(self, action: Action, timeout_s: float | None = None, **_: Any) -> Observation:
        if (episode := self._episode) is None:
            raise UsageError("reset first, in the same WebSocket session", "FAILED_PRECONDITION")
        step = episode.step({"content": action.content, "tool_calls": action.tool_calls})
        if episode.done:
            graded(episode.close())
        return Observation(
            messages=step.messages,
            reward=step.reward,
            done=episode.done,
            truncated=step.truncated,
            metadata={"grades": [_scores(grade) for grade in step.grades], "limit": step.limit},
        )

    @property
    def state(self) -> Any:
        episode = self._episode
        return env_server.State(
            episode_id=episode and episode.id, step_count=len(episode.step_rewards) if episode else 0
        )

    def close(self) -> None:
        if self._episode:
            self._episode.close(abandon=True)


def _scores(grade: dict[str, Any]) -> dict[str, Any]:
    """Clients show a policy the whole observation, so it has only what a reward tells anyway."""
    return {key: grade[key] for key in ("task", "status", "success", "reward")}


def create_app(client: Client, *, max_sessions: int = 1024, **settings: Unpack[Settings]) -> Any:
    """Makes the ASGI app, for uvicorn. `settings` are the defaults of every reset."""
    factory = functools.partial(Environment, client, **settings)
    return env_server.create_app(factory, Action, Observation, env_name="wildgym", max_concurrent_envs=max_sessions)
