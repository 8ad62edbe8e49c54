"""SkyRL: a text environment. Importing this module registers it as "wildgym"."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import skyrl_gym
from skyrl_gym.envs.base_text_env import BaseTextEnv

from wildgym._errors import UsageError
from wildgym._sync import Client, Episode
from wildgym._text import as_text, graded, metrics, row_settings, shared
from wildgym._types import Message

__all__ = ["Env"]


class Env(BaseTextEnv):
    """Plays the episode whose settings are in the row's `extra_info["wildgym"]`.

    `env_config`, or else the row's `extra_info["wildgym_config"]`, may have `address`, `client` (further
    arguments of Client) and `settings` (defaults). SkyRL cannot leave an episode out of its group, so
    a failure on our side raises.
    """

    def __init__(self, env_config: Mapping[str, Any] | None = None, extras: Mapping[str, Any] | None = None) -> None:
        super().__init__()
        extras = extras or {}
        info = extras.get("extra_info") or {}
        config = env_config or info.get("wildgym_config") or {}
        self._client: Client = shared(Client, config.get("address") or "127.0.0.1:7450", **(config.get("client") or {}))
        self._settings = row_settings(config.get("settings"), info)
        self._episode: Episode | None = None
        self.max_turns = extras.get("max_turns")

    def init(self, prompt: list[Message]) -> tuple[list[Message], dict[str, Any]]:
        """Returns the episode's opening in place of the row's prompt."""
        self.close()
        episode = self._episode = self._client.reset(**self._settings)
        opening = as_text(episode.messages, self._settings["action_format"], episode.format_prompt)
        return opening, {"scenario_id": episode.scenario_id}

    def step(self, action: str) -> dict[str, Any]:
        if (episode := self._episode) is None:
            raise UsageError("call init before step", "FAILED_PRECONDITION")
        step = episode.step(action)
        self.turns = len(episode.step_rewards)
        reward, grades = step.reward, step.grades
        if done := episode.done or self.turns == self.max_turns:
            result = graded(episode.close())
            reward, grades = reward + result.closing_reward, result.grades
        return {
            "observations": [] if done else as_text(step.messages, self._settings["action_format"]),
            "reward": reward,
            "done": done,
            "metadata": {"truncated": done and not step.terminated, "grades": grades},
        }

    def get_metrics(self) -> dict[str, Any]:
        """SkyRL asks once it has stopped playing, which it does unannounced when the context is full."""
        return metrics(graded(self._episode.close())) if self._episode else {}

    def close(self) -> None:
        if self._episode:
            self._episode.close(abandon=True)


if "wildgym" not in skyrl_gym.registry:
    skyrl_gym.register("wildgym", entry_point="wildgym.skyrl:Env")
