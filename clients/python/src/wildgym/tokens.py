"""The token bookkeeping of a multi-turn episode, for any trainer that samples token ids."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from wildgym._aio import AsyncEpisode
from wildgym._errors import UsageError
from wildgym._sync import Episode
from wildgym._text import as_text
from wildgym._types import Message

__all__ = ["Trajectory"]

_MARK = "wildgym-turn-ends-here"
_QUESTION = {"role": "user", "content": "?"}
# The server reads these, so they stay in the text even if a tokenizer calls them special.
_SYNTAX = {"<tool_call>", "</tool_call>", "<tool_response>", "</tool_response>", "<think>", "</think>"}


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
            raise UsageError('a Trajectory holds raw text: reset with action_format "hermes", "json" or "react"')
        self._template = _template(tokenizer, str(tokenizer.chat_template), json.dumps(dict(template_kwargs or {})))
        self._episode = episode
        self._own_tools = self._format == "hermes" and self._template.speaks_hermes
        self._stop = ""  # the token on which the last turn ended, if the model chose to end it
        self._full = False
        self.max_length = max_length

        if self._own_tools:
            opening = self._template.render(episode.messages, episode.tools)
        else:
            opening = self._template.render(as_text(episode.messages, self._format, episode.format_prompt))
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
        """Appends a turn, stop token included, as far as it fits. Returns the text to play."""
        if logprobs is not None and len(logprobs) != len(ids):
            raise UsageError(f"got {len(logprobs)} logprobs for {len(ids)} tokens")
        kept = [int(token) for token in ids[: self.room]]
        self._extend(kept, 1, logprobs)
        self._stop = self._template.controls.get(kept[-1], "") if kept else ""
        return self._template.decode(kept[:-1] if self._stop else kept)

    def add_messages(self, messages: Sequence[Message]) -> None:
        """Appends a step's messages, masked, and opens the next turn. If they do not fit, `room` becomes 0."""
        if self._episode.done:
            return  # nothing will be sampled after them
        if not self._own_tools:
            messages = as_text(messages, self._format)
        # Templates rewrite earlier turns, so only what they put after a stand-in turn is used.
        text = self._template.render([_QUESTION, {"role": "assistant", "content": _MARK}, *messages])
        ids = self._template.encode(text.partition(_MARK)[2].removeprefix(self._stop))
        if len(ids) < self.room:
            self._extend(ids, 0, None)
        else:
            self._full = True

    def _extend(self, ids: list[int], mask: int, logprobs: Sequence[float] | None) -> None:
        self.completion_ids += ids
        self.mask += [mask] * len(ids)
        self.logprobs += [0.0] * len(ids) if logprobs is None else logprobs[: len(ids)]


class _Template:
    """A tokenizer's chat template, and what has been learnt about it."""

    def __init__(self, tokenizer: Any, options: dict[str, Any]) -> None:
        self._tokenizer = tokenizer
        self._options = options
        self.controls: dict[int, str] = {
            index: token.content
            for index, token in tokenizer.added_tokens_decoder.items()
            if token.special and token.content not in _SYNTAX
        }
        self._control = re.compile("|".join(map(re.escape, self.controls.values())) or "(?!)")
        if _MARK not in self.render([_QUESTION, {"role": "assistant", "content": _MARK}, _QUESTION]):
            raise UsageError("the chat template leaves out the assistant's earlier turns")
        self.speaks_hermes = self._speaks_hermes()

    def render(self, messages: Sequence[Message], tools: list[dict[str, Any]] | None = None) -> str:
        # A result that echoes "<|im_end|>" must stay text, so a zero-width space breaks the token up.
        inert = [
            {**message, "content": self._control.sub(lambda m: f"{m[0][0]}\u200b{m[0][1:]}", message["content"])}
            for message in messages
        ]
        options = {**self._options, "tools": tools or None, "tokenize": False, "add_generation_prompt": True}
        return str(self._tokenizer.apply_chat_template(inert, **options))

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def decode(self, ids: list[int]) -> str:
        return str(self._tokenizer.decode(ids, skip_special_tokens=False, clean_up_tokenization_spaces=False))

    def _speaks_hermes(self) -> bool:
        """Whether the template lists tools, writes a call as Hermes does, and shows results."""
        tool = {"name": "probe", "description": "wildgym-tool", "parameters": {"type": "object", "properties": {}}}
        call = {"id": "call_0", "type": "function", "function": {"name": "probe", "arguments": {}}}
        calling: Message = {"role": "assistant", "content": "", "tool_calls": [call]}
        result = {"role": "tool", "tool_call_id": "call_0", "content": "wildgym-result"}
        try:
            parsed = self.render([_QUESTION, calling, result], [{"type": "function", "function": tool}])
            raw = self.render([_QUESTION, {"role": "assistant", "content": _MARK}, result])
        except Exception:  # a template refuses what it does not know in any way it likes
            return False
        written = re.search(r'<tool_call>\s*\{"name": ?"probe"', parsed)
        return bool(written) and "wildgym-tool" in parsed and "wildgym-result" in raw


@functools.lru_cache(maxsize=8)
def _template(tokenizer: Any, source: object, options: str) -> _Template:
    """`source` is part of the key, since a tokenizer's template can be replaced."""
    return _Template(tokenizer, json.loads(options))
