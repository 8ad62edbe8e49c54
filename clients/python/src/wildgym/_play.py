"""Plays an episode through an OpenAI-compatible client. It follows the rules of `wildgym rollout`."""

from __future__ import annotations

import asyncio
import hashlib
import inspect
import json
import re
from collections.abc import Callable
from typing import Any, cast

from wildgym._aio import AsyncEpisode
from wildgym._codec import encode_action, field
from wildgym._sync import Episode
from wildgym._text import as_text, graded
from wildgym._types import Message, Result
from wildgym.v1 import wildgym_pb2 as pb

_CONTEXT_FULL = re.compile(
    r"context_length_exceeded|exceed_context_size|(maximum|model's|exceeds the|exceeded max) (context|model|allowed)"
    r" (length|window)|exceeds the available context|prompt (is )?too long|max_tokens must be at least 1, got -",
    re.IGNORECASE,
)
_BROKEN_CALL = re.compile(
    r"(error parsing|failed to parse) tool.call|failed to parse input at pos|XML syntax error|tool_use_failed",
    re.IGNORECASE,
)
_THOUGHT_IS_OVER = re.compile(r"</think(ing)?>|</reasoning>|\[/THINK\]|<channel\|>|<\|message\|>", re.IGNORECASE)


async def play(
    episode: Episode | AsyncEpisode,
    llm: Any,
    *,
    on_completion: Callable[[Any], object] | None = None,
    **request: Any,
) -> float:
    """Plays an episode to its end, closes it and returns its reward.

        reward = await wildgym.play(await env.reset(seed=7), openai.AsyncOpenAI(), model="my-model")

    `llm.chat.completions.create` is awaited with the messages, the tools and `request`, and `on_completion`
    gets each of its replies. A full context is graded as it stands. Any failure, of the model's server or
    of ours, raises and is never a reward. The grades and the step rewards are in `episode.result`.
    """

    async def create(**conversation: Any) -> Any:
        completion = await llm.chat.completions.create(**conversation, **request)
        if on_completion:
            on_completion(completion)
        return completion

    try:
        await converse(episode, create)
    except BaseException:
        await _wait(episode.close, abandon=True)
        raise
    return cast(float, graded(cast(Result, await _wait(episode.close))).reward)


async def converse(episode: Episode | AsyncEpisode, create: Callable[..., Any]) -> None:
    """Plays until the episode ends or the model's context is full. It leaves the episode open."""
    history = list(episode.messages)
    reshapes: list[Callable[[list[Message]], list[Message]]] = []
    while not episode.done:
        try:
            completion = await create(**_conversation(episode, history, reshapes))
        except Exception as error:
            words = str(error)
            needed = [reshape for refusal, reshape in _RESHAPES if refusal.search(words) and reshape not in reshapes]
            if needed:
                reshapes += needed
                continue
            if _CONTEXT_FULL.search(words) and getattr(error, "status_code", None) != 429:
                return
            if not _BROKEN_CALL.search(words):
                raise
            completion = {"choices": [{"message": {"tool_calls": [{"function": {"name": "", "arguments": words}}]}}]}
        choice = field(completion, "choices")[0]
        written = encode_action(field(choice, "message"), pb.Message())
        action = _action(written, field(choice, "finish_reason") or "")
        before = len(episode.messages)
        await _wait(episode.step, action)
        said, *new = episode.messages[before:]
        # Trainers match each request to the one before, so the text goes back as it was sampled.
        history += [{**said, "content": written["content"]}, *new]


async def _wait(method: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    if inspect.iscoroutinefunction(method):
        return await method(*args, **kwargs)
    return await asyncio.to_thread(method, *args, **kwargs)


def _action(written: Message, finish_reason: str) -> Message:
    """A cut-off reply may be a thought that the prompt opened, so it counts only if it shows that thought's end."""
    if finish_reason.startswith("content_filter") or finish_reason in ("abort", "error"):
        raise RuntimeError(f"the model's server did not give the reply (finish_reason: {finish_reason})")
    has_reasoning = written.get("reasoning_content") or written.get("reasoning")
    is_past_thought = (has_reasoning and written["content"]) or _THOUGHT_IS_OVER.search(written["content"])
    if finish_reason not in ("length", "model_length") or is_past_thought:
        return written
    cut_short = [call for call in written.get("tool_calls", []) if _is_broken(call)]
    return {**written, "content": "", "tool_calls": cut_short}


def _is_broken(call: dict[str, Any]) -> bool:
    try:
        return not isinstance(json.loads(call["function"]["arguments"] or "{}"), dict)
    except (ValueError, RecursionError):
        return True


def _conversation(episode: Episode | AsyncEpisode, history: list[Message], reshapes: list[Any]) -> dict[str, Any]:
    if episode.format_prompt:
        return {"messages": as_text(history, episode.settings["action_format"], episode.format_prompt)}
    messages = [_with_calls(message, _sendable) for message in history]
    for reshape in reshapes:
        messages = reshape(messages)
    return {"messages": messages, "tools": episode.tools} if episode.tools else {"messages": messages}


def _with_calls(message: Message, change: Callable[[dict[str, Any]], dict[str, Any]]) -> Message:
    if "tool_calls" not in message:
        return message
    return {**message, "tool_calls": [change(call) for call in message["tool_calls"]]}


def _sendable(call: dict[str, Any]) -> dict[str, Any]:
    """Servers refuse a history that holds a broken call, which would turn the agent's mistake into a failure."""
    name, arguments = call["function"]["name"], call["function"]["arguments"] or "{}"
    if _is_broken(call):
        arguments = json.dumps({"malformed_arguments": arguments})
    return {**call, "function": {"name": re.sub(r"[^a-zA-Z0-9_-]", "_", name)[:64] or "_", "arguments": arguments}}


def _with_short_ids(messages: list[Message]) -> list[Message]:
    def shorten(holder: dict[str, Any], key: str) -> dict[str, Any]:
        if key not in holder or re.fullmatch(r"[a-zA-Z0-9]{9}", holder[key]):
            return holder
        return {**holder, key: hashlib.sha256(holder[key].encode()).hexdigest()[:9]}

    return [_with_calls(shorten(message, "tool_call_id"), lambda call: shorten(call, "id")) for message in messages]


def _with_single_calls(messages: list[Message]) -> list[Message]:
    single: list[Message] = []
    waiting: list[dict[str, Any]] = []
    for message in messages:
        if "tool_calls" in message:
            first, *waiting = message["tool_calls"]
            message = {**message, "tool_calls": [first]}
        single.append(message)
        if message["role"] == "tool" and waiting:
            single.append({"role": "assistant", "content": "", "tool_calls": [waiting.pop(0)]})
    return single


def _with_all_reasoning(messages: list[Message]) -> list[Message]:
    return [{"reasoning_content": " ", **each} if each["role"] == "assistant" else each for each in messages]


def _without_reasoning(messages: list[Message]) -> list[Message]:
    return [{key: value for key, value in each.items() if not key.startswith("reasoning")} for each in messages]


# What a server says when it refuses a history, and the change that it then takes.
_RESHAPES = [
    (re.compile(r"(?i)tool.call.ids?\b.*length (of )?9"), _with_short_ids),
    (re.compile(r"(?i)only supports? (a )?single tool.call"), _with_single_calls),
    (re.compile(r"(?i)reasoning_content.*(missing|passed back)|missing.*reasoning_content"), _with_all_reasoning),
    (re.compile(r"(?i)messages.*reasoning.*(unsupported|not permitted|not support)"), _without_reasoning),
]
