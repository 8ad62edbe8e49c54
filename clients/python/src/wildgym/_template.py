"""What a tokenizer's chat template does, found by rendering probes with it."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Mapping, Sequence
from typing import Any

from wildgym._errors import UsageError
from wildgym._types import Message

_MARK = "wildgym-turn-ends-here"
_QUESTION = {"role": "user", "content": "?"}
_ANSWER = {"role": "assistant", "content": _MARK}
_RESULT = {"role": "tool", "tool_call_id": "call00000", "content": "wildgym-result"}
_PARAMETERS = {"type": "object", "properties": {"key": {"type": "string", "description": "?"}}}
_TOOL = {"type": "function", "function": {"name": "probe", "description": "wildgym-tool", "parameters": _PARAMETERS}}

# The server reads these, so they stay in the text even if a tokenizer calls them special.
_SYNTAX = {"<tool_call>", "</tool_call>", "<tool_response>", "</tool_response>", "<think>", "</think>"}

# How each format starts a call to the probe. SmolLM3's template only describes its calls.
_FORMATS = {
    "qwen_xml": r"<function=probe>",
    "glm": r"<tool_call>probe\s*<arg_key>",
    "hermes": r'<tool_call>\s*\{"name"',
    "mistral": r"\[TOOL_CALLS\]",
    "gemma": r"<\|tool_call>call:probe",
    "harmony": r"to=functions\.probe",
    "llama": r'\{"name": "probe", "parameters": \{"key"',
    "pythonic": r"probe\(key=",
}
# What is left of a call after its last value, in the templates that need a call before a result.
_CALL_END = re.compile(r"""(?:<\|"\|>|["'])?\s*[}\])]*(?:<tool_call\|>|\s*</tool_call>)?""")
_OPEN_THOUGHT = re.compile(r"(?:<think>|<thinking>|<reasoning>|\[THINK\]|<\|channel>thought)\s*\Z")
# A model may end its turn with one of a set where the template writes another.
_ALIKE_STOPS = [
    {"<|end|>", "<|return|>", "<|call|>"},
    {"<|user|>", "<|observation|>"},
    {"<|eot_id|>", "<|eom_id|>"},
    {"<|eot|>", "<|eom|>"},
]


def template_of(tokenizer: Any, options: Mapping[str, Any] | None) -> Template:
    return _cached(tokenizer, str(tokenizer.chat_template), json.dumps(dict(options or {})))


@functools.lru_cache(maxsize=8)
def _cached(tokenizer: Any, source: str, options: str) -> Template:
    """`source` is part of the key, since a tokenizer's template can be replaced."""
    return Template(tokenizer, json.loads(options))


def open_thought(prompt: str) -> str:
    """The mark with which a prompt ends if it has opened a thought, and otherwise nothing."""
    found = _OPEN_THOUGHT.search(prompt[-64:])
    return found[0] if found else ""


class Template:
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
        if _MARK not in self.render([_QUESTION, _ANSWER, _QUESTION]):
            raise UsageError("the chat template leaves out the assistant's earlier turns")

        called = self._probe([_QUESTION, _calling([("call00000", "probe")]), _RESULT], [_TOOL])
        has_tools = "wildgym-tool" in called and "wildgym-result" in called
        self.format = next((name for name, start in _FORMATS.items() if has_tools and re.search(start, called)), None)
        """The format of its calls, if it lists tools and shows results."""
        self.takes_raw_calls = "wildgym-result" in self._probe([_QUESTION, _ANSWER, _RESULT])
        """Whether it shows a result after a call that is only text."""

    def render(self, messages: Sequence[Message], tools: list[dict[str, Any]] | None = None) -> str:
        options = {**self._options, "tools": tools or None, "tokenize": False, "add_generation_prompt": True}
        return str(self._tokenizer.apply_chat_template([self._inert(message) for message in messages], **options))

    def seam(self, messages: Sequence[Message], calls: Sequence[tuple[str, str]] = (), stop: str = "") -> str:
        """The text from the end of a turn to the start of the next, less the stop token that the model wrote.

        Templates rewrite earlier turns, so only what they put after a stand-in turn is used. `calls` are
        the turn's ids and names, which some templates need for its results.
        """
        if calls and not self.takes_raw_calls:
            after = self.render([_QUESTION, _calling(calls), *messages]).split(_MARK, len(calls))[-1]
            after = _CALL_END.sub("", after, count=1)
        else:
            after = self.render([_QUESTION, _ANSWER, *messages]).partition(_MARK)[2]
        for alike in next((stops for stops in _ALIKE_STOPS if stop in stops), {stop}):
            if alike and after.lstrip().startswith(alike):
                return after.lstrip().removeprefix(alike)
        return after

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def decode(self, ids: list[int]) -> str:
        return str(self._tokenizer.decode(ids, skip_special_tokens=False, clean_up_tokenization_spaces=False))

    def _inert(self, message: Message) -> Message:
        """A result that echoes "<|im_end|>" must stay text, so a zero-width space breaks the token up."""
        if message["role"] in ("system", "assistant"):  # they show calls, whose marks may be special tokens
            return message
        return {**message, "content": self._control.sub(lambda m: f"{m[0][0]}\u200b{m[0][1:]}", message["content"])}

    def _probe(self, messages: Sequence[Message], tools: list[dict[str, Any]] | None = None) -> str:
        try:
            return self.render(messages, tools)
        except Exception:  # a template refuses what it does not know in any way it likes
            return ""


def _calling(calls: Sequence[tuple[str, str]]) -> Message:
    made = [
        {"id": id, "type": "function", "function": {"name": name, "arguments": {"key": _MARK}}} for id, name in calls
    ]
    return {"role": "assistant", "content": "", "tool_calls": made}
