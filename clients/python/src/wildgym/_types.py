"""The plain data that callers give and get. wildgym.proto defines each field."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, TypedDict

Message = dict[str, Any]
"""A chat message in OpenAI's form."""


class Settings(TypedDict, total=False):
    """What determines an episode's start. A missing key, or None, means the default."""

    scenario: str
    seed: int
    split: str
    tasks: int
    type_mix: dict[str, float]
    intent_mix: dict[str, float]
    difficulty: int
    noise: str
    noise_mix: dict[str, float]
    noise_target: str
    fault_rate: float
    distractors: int
    look_alikes: int
    timeout_rate: float
    outage_rate: float
    drift_rate: float
    partial_rate: float
    planted_rate: float
    user: str
    persona: str
    listener: str
    on_reject: str
    voice_seed: int
    language: str
    read_back: str
    reward: str
    weights: dict[str, float] | None
    costs: dict[str, float] | None
    history: str
    task: int | None
    action_format: str
    max_steps: int
    max_task_steps: int
    pay_progress: bool


@dataclass(slots=True)
class Step:
    """What followed an action."""

    messages: list[Message]
    """Only the new ones: a result for each call, or the user's next words."""
    reward: float
    terminated: bool
    truncated: bool
    limit: str
    """With `truncated`: the limit that the agent ran into."""
    grades: list[dict[str, Any]]
    """The tasks that ended in this step."""


@dataclass(slots=True)
class Result:
    """A closed episode."""

    reward: float | None
    """The mean over the planned tasks. None if the episode failed on our side, or was abandoned."""
    failure: str = ""
    """Why there is no reward."""
    closing_reward: float = 0.0
    """What closing graded. This and the step rewards add up to `reward`."""
    grades: list[dict[str, Any]] = field(default_factory=list)
    usage: dict[str, dict[str, int]] = field(default_factory=dict)
    traces: list[dict[str, Any]] = field(default_factory=list)
    """With `record`: what happened in each task, beside what should have."""
    log: str = ""
    """With `record`: a snapshot."""
    step_rewards: list[float] = field(default_factory=list)
    """One for each action. Empty if there is no reward."""

    @property
    def turn_rewards(self) -> list[float]:
        """The step rewards with `closing_reward` added to the last, so that they add up to `reward`."""
        return [*self.step_rewards[:-1], self.step_rewards[-1] + self.closing_reward] if self.step_rewards else []
