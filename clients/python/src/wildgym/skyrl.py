"""SkyRL: a text environment. Importing this module registers it as "wildgym"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import skyrl_gym
from skyrl_gym.envs.base_text_env import BaseTextEnv

from wildgym._errors import UsageError, log, warn_once
from wildgym._sync import Client, Episode
from wildgym._template import Template, open_thought, template_of
from wildgym._text import as_text, graded, metrics, row_settings, shared
from wildgym._types import Message

__all__ = ["Env", "configure"]

# Our count of a turn's tokens may be a little under SkyRL's, which has the ids that were sampled.
_MARGIN = 8

_configured: dict[str, Any] = {}


def configure(
    cfg: Any,
    tokenizer: Any,
    *,
    address: str | Sequence[str] | None = None,
    client: Mapping[str, Any] | None = None,
    settings: Mapping[str, Any] | None = None,
) -> None:
    """Fits the environments of this process to SkyRL's configuration `cfg`, which SkyRL does not show them.

    Call it in the entry point, before training. `client` holds further arguments of Client, and `settings`
    the defaults of every row.
    """
    generator = cfg.generator
    if generator.batched or generator.max_turns < 2:
        raise UsageError("an episode has many turns: set generator.batched=false, and raise generator.max_turns")
    _configured.clear()
    _configured.update(
        address=address,
        client=client,
        settings=settings,
        template=template_of(tokenizer, generator.chat_template_kwargs),
        max_input_length=generator.max_input_length,
        # In these two modes SkyRL trains on the last step's reward alone.
        reward_at_end=bool(generator.step_wise_trajectories or generator.chat_template.name_or_path),
    )


class Env(BaseTextEnv):
    """Plays the episode whose settings are in the row's `extra_info["wildgym"]`.

    `env_config`, or else the row's `extra_info["wildgym_config"]`, may replace the `address`, `client` and
    `settings` of `configure`, and may set `reward_at_end`. SkyRL cannot leave an episode out of its group,
    so a failure on our side raises.
    """

    def __init__(self, env_config: Mapping[str, Any] | None = None, extras: Mapping[str, Any] | None = None) -> None:
        super().__init__()
        extras = extras or {}
        info = extras.get("extra_info") or {}
        given = env_config or info.get("wildgym_config") or {}
        config = _configured | {name: value for name, value in given.items() if value is not None}
        if not _configured:
            warn_once("call wildgym.skyrl.configure: without it, SkyRL may lose rewards, and run a cut-off thought")
        self._client: Client = shared(Client, config.get("address") or "127.0.0.1:7450", **(config.get("client") or {}))
        self._template: Template | None = config.get("template")
        own_format = self._template.format if self._template else None
        # SkyRL drops special tokens from the text, and the other formats are made of them.
        action_format = own_format if own_format in ("qwen_xml", "glm", "llama") else "hermes"
        self._settings = row_settings(config.get("settings"), info, action_format)
        self._reward_at_end = bool(config.get("reward_at_end"))
        self._max_length: int = config.get("max_input_length", 0)
        self._length = 0
        self._thought = ""  # the mark with which the prompt opens one
        self._episode: Episode | None = None
        self.max_turns = extras.get("max_turns")

    def init(self, prompt: list[Message]) -> tuple[list[Message], dict[str, Any]]:
        """Returns the episode's opening in place of the row's prompt."""
        self.close()
        episode = self._episode = self._client.reset(**self._settings)
        opening = as_text(episode.messages, self._settings["action_format"], episode.format_prompt)
        if self._template:
            text = self._template.render(opening)
            self._thought, self._length = open_thought(text), len(self._template.encode(text))
            if self._length > self._max_length:
                self.close()
                raise UsageError(
                    f"the opening takes {self._length} tokens, and generator.max_input_length is {self._max_length}"
                )
        return opening, {"scenario_id": episode.scenario_id}

    def step(self, action: str) -> dict[str, Any]:
        if (episode := self._episode) is None:
            raise UsageError("call init before step", "FAILED_PRECONDITION")
        step = episode.step(self._thought + action)
        self.turns = len(episode.step_rewards)
        observations = as_text(step.messages, self._settings["action_format"])
        reward, grades = 0.0 if self._reward_at_end else step.reward, step.grades
        done = episode.done or self.turns == self.max_turns or self._fills_context(action, observations)
        if done:
            result = graded(episode.close())
            rewards = result.turn_rewards
            reward, grades = sum(rewards) if self._reward_at_end else rewards[-1], result.grades
        return {
            "observations": [] if done else observations,
            "reward": reward,
            "done": done,
            "metadata": {"truncated": done and not step.terminated, "grades": grades},
        }

    def _fills_context(self, action: str, observations: list[Message]) -> bool:
        """Counts a turn's tokens. SkyRL stops unannounced at its limit, so the episode must end before that."""
        if self._template is None:
            return False
        self._length += len(self._template.encode(action + self._template.seam(observations))) + _MARGIN
        return self._length > self._max_length

    def get_metrics(self) -> dict[str, Any]:
        """SkyRL asks once it has stopped playing, which it does unannounced when the context is full."""
        if (episode := self._episode) is None:
            return {}
        was_open = episode.result is None
        result = graded(episode.close())
        unpaid = sum(result.turn_rewards) if self._reward_at_end else result.closing_reward
        if was_open and unpaid:
            log.warning("wildgym: SkyRL stopped %s unannounced, and missed %.3f of its reward", episode.id, unpaid)
        return metrics(result)

    def close(self) -> None:
        if self._episode:
            self._episode.close(abandon=True)


if "wildgym" not in skyrl_gym.registry:
    skyrl_gym.register("wildgym", entry_point="wildgym.skyrl:Env")
