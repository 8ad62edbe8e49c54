"""Gymnasium: an environment. Importing this module registers it as "Wildgym-v0"."""

from __future__ import annotations

import copy
import string
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import gymnasium

from wildgym._serve import serve
from wildgym._sync import Client, Episode
from wildgym._text import graded
from wildgym._types import Settings

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Env"]

Observation = dict[str, list[dict[str, Any]]]


class _JSONSpace(gymnasium.Space[Any]):
    """Gymnasium's own text spaces have a fixed alphabet and length, which dialogue has not."""

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def _message(self, role: str) -> dict[str, Any]:
        return {"role": role, "content": "".join(self.np_random.choice(list(string.ascii_lowercase + " "), 16))}


class _Actions(_JSONSpace):
    def sample(self, mask: Any = None, probability: Any = None) -> dict[str, Any]:
        return self._message("assistant")

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) or (isinstance(x, Mapping) and ("content" in x or "tool_calls" in x))


class _Observations(_JSONSpace):
    def sample(self, mask: Any = None, probability: Any = None) -> Observation:
        return {"messages": [self._message("user")], "tools": []}

    def contains(self, x: Any) -> bool:
        return (
            isinstance(x, dict)
            and x.keys() == {"messages", "tools"}
            and all(isinstance(items, list) and all(isinstance(item, dict) for item in items) for items in x.values())
        )


class Env(gymnasium.Env[Observation, Any]):
    """An observation is {"messages", "tools"}, the whole conversation. An action is an assistant message.

    Without a client it starts a private server of the built-in packs, and plays travel by default.
    `settings` are the defaults of every reset, and `options` override them. A failure on our side raises.
    """

    def __init__(self, client: Client | None = None, **settings: Unpack[Settings]) -> None:
        self.action_space = _Actions()
        self.observation_space = _Observations()
        self._client = client or serve()
        self._owns_client = client is None
        self._settings: dict[str, Any] = dict(settings) if client else {"scenario": "pack:travel", **settings}
        self._episode: Episode | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Without a seed, here or in the settings, it draws the next from the environment's generator."""
        super().reset(seed=seed)
        settings = {"seed": int(self.np_random.integers(2**63)), **self._settings, **(options or {})}
        if seed is not None:
            settings["seed"] = seed
        episode = self._client.reset(**settings)
        self._abandon()
        self._episode = episode
        info = {"scenario_id": episode.scenario_id, "format_prompt": episode.format_prompt}
        return _observe(episode), info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if (episode := self._episode) is None:
            raise gymnasium.error.ResetNeeded("call reset before step")
        step = episode.step(action)
        if episode.done:
            graded(episode.close())
        info = {"grades": step.grades, "limit": step.limit}
        return _observe(episode), step.reward, step.terminated, step.truncated, info

    def close(self) -> None:
        self._abandon()
        if self._owns_client:
            self._client.close()

    def _abandon(self) -> None:
        if self._episode:
            self._episode.close(abandon=True)


def _observe(episode: Episode) -> Observation:
    """Copies, since Gymnasium demands that observations share no object."""
    return copy.deepcopy({"messages": episode.messages, "tools": episode.tools})


gymnasium.register("Wildgym-v0", entry_point="wildgym.gymnasium:Env")
