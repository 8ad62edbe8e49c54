"""The token bookkeeping of a multi-turn episode, for any trainer that samples token ids."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from wildgym._aio import AsyncEpisode
from wildgym._errors import UsageError
from wildgym._sync import Episode
from wildgym._template import open_thought, template_of
from wildgym._text import as_text
from wildgym._types import Message

__all__ = ["Trajectory", "action_format"]


def action_format(tokenizer: Any, template_kwargs: Mapping[str, Any] | None = None) -> str:
    """The `action_format` in which a tokenizer's chat template writes calls, or "hermes" if it has none of them."""
    return template_of(tokenizer, template_kwargs).format or "hermes"


class Trajectory:
    """One episode as one token sequence, which only grows. Sampled ids are never re-tokenised.

        trajectory = Trajectory(tokenizer, episode, max_length=8192)
        while not episode.done and trajectory.room:
            text = trajectory.add_sampled(generate(trajectory.ids, trajectory.room))
            trajectory.add_messages(episode.step(text).messages)
        reward = episode.close().reward  # a full context is graded as it stands

    `tokenizer` is one from transformers, with a chat template. The episode needs a raw `action_format`.
    """

    def __init__(
        self,
        tokenizer: Any,
        episode: Episode | AsyncEpisode,
        *,
        max_length: int,
        template_kwargs: Mapping[str, Any] | None = None,
    ) -> None:
        self._format = episode.settings["action_format"]
        if self._format == "native":
            raise UsageError("a Trajectory holds raw text: reset with action_format=wildgym.tokens.action_format(...)")
        self._template = template_of(tokenizer, template_kwargs)
        self._episode = episode
        has_results = any(message["role"] == "tool" for message in episode.messages)
        self._own_tools = self._format == self._template.format and (self._template.takes_raw_calls or not has_results)
        self._turn_ends: list[int] = []  # the position of each turn's last token among the completion ids
        self._stop = ""  # the token on which the last turn ended, if the model chose to end it
        self._full = False
        self.max_length = max_length

        if self._own_tools:
            opening = self._template.render(episode.messages, episode.tools)
        else:
            opening = self._template.render(as_text(episode.messages, self._format, episode.format_prompt))
        self._thought = open_thought(opening)
        self.prompt_ids: list[int] = self._template.encode(opening)
        self.completion_ids: list[int] = []
        """All that follows the prompt: sampled tokens, results and the user's words."""
        self.mask: list[int] = []
        """For each completion id: 1 if the model sampled it, else 0."""
        self.logprobs: list[float] = []
        """For each completion id: as given to `add_sampled`, else 0."""
        if not self.room:
            taken = len(self.prompt_ids)
            raise UsageError(f"the opening of {episode.scenario_id} takes {taken} tokens; max_length is {max_length}")

    @property
    def ids(self) -> list[int]:
        """What to sample the next turn from."""
        return self.prompt_ids + self.completion_ids

    @property
    def room(self) -> int:
        """How many more tokens can be sampled. At 0, close the episode."""
        return 0 if self._full else max(0, self.max_length - len(self.prompt_ids) - len(self.completion_ids))

    def add_sampled(self, ids: Sequence[int], logprobs: Sequence[float] | None = None) -> str:
        """Appends a turn, stop token included, as far as it fits. Returns the text to play.

        If the prompt opened a thought, the text starts with that mark, so that a draft is not taken for an action.
        """
        if logprobs is not None and len(logprobs) != len(ids):
            raise UsageError(f"got {len(logprobs)} logprobs for {len(ids)} tokens")
        kept = [int(token) for token in ids[: self.room]]
        self._extend(kept, 1, logprobs)
        self._stop = self._template.controls.get(kept[-1], "") if kept else ""
        self._turn_ends.append(len(self.completion_ids) - 1)
        return self._thought + self._template.decode(kept[:-1] if self._stop else kept)

    def add_messages(self, messages: Sequence[Message]) -> None:
        """Appends a step's messages, masked, and opens the next turn. If they do not fit, `room` becomes 0."""
        if self._episode.done:
            return  # nothing will be sampled after them
        if self._own_tools:
            text = self._template.seam(messages, self._episode._last_calls, self._stop)
        else:
            text = self._template.seam(as_text(messages, self._format), stop=self._stop)
        self._thought = open_thought(text)
        ids = self._template.encode(text)
        if len(ids) < self.room:
            self._extend(ids, 0, None)
        else:
            self._full = True

    def token_rewards(self) -> list[float]:
        """For each completion id: its step's reward on the last token of a turn, else 0."""
        result = self._episode.result
        if result is None or result.reward is None:
            raise UsageError("token rewards need an episode that was closed with a reward", "FAILED_PRECONDITION")
        rewards = [0.0] * len(self.completion_ids)
        # A restored episode has earlier steps, which are part of the prompt.
        for end, reward in zip(reversed(self._turn_ends), reversed(result.turn_rewards), strict=False):
            rewards[end] += reward
        return rewards

    def _extend(self, ids: list[int], mask: int, logprobs: Sequence[float] | None) -> None:
        self.completion_ids += ids
        self.mask += [mask] * len(ids)
        self.logprobs += [0.0] * len(ids) if logprobs is None else logprobs[: len(ids)]
