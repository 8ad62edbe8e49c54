"""What the adapters of text-only trainers share."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterable, Mapping
from typing import Any

from wildgym._errors import ServerError, UsageError
from wildgym._types import Message, Result

_TAGGED = ("hermes", "qwen_xml", "glm")  # the formats whose results go in <tool_response>


def raw_settings(*layers: Mapping[str, Any] | str | None, action_format: str = "hermes") -> dict[str, Any]:
    """Merges settings, each a mapping or its JSON, over the default of a raw action format."""
    merged: dict[str, Any] = {"action_format": action_format}
    for layer in layers:
        try:
            given = json.loads(layer) if isinstance(layer, str) else layer or {}
            merged.update((name, value) for name, value in given.items() if value is not None)
        except (ValueError, AttributeError):
            raise UsageError(f"expected an episode's settings, as a mapping or its JSON, not {layer!r:.80}") from None
    if merged["action_format"] in ("native", ""):
        raise UsageError('this trainer samples raw text: leave action_format out, or name one such as "hermes"')
    return merged


def row_settings(
    defaults: Mapping[str, Any] | None, extra_info: Mapping[str, Any] | None, action_format: str = "hermes"
) -> dict[str, Any]:
    """Reads the settings of a row of verl's or SkyRL's data. Without them, every row would be one episode."""
    row = (extra_info or {}).get("wildgym")
    if row is None:
        raise UsageError('each row needs its settings in extra_info, as in {"wildgym": {"seed": 7}}')
    return raw_settings(defaults, row, action_format=action_format)


def as_text(messages: Iterable[Message], action_format: str, format_prompt: str = "") -> list[Message]:
    """Rewrites messages for a chat template that knows no tools, as `wildgym rollout` does.

    `format_prompt` joins the system message, and each run of results becomes one user message.
    """
    written: list[Message] = []
    in_results = False
    for message in messages:
        role, content = message["role"], message["content"]
        follows, in_results = in_results, role == "tool"
        if in_results:
            frame = "<tool_response>\n{}\n</tool_response>" if action_format in _TAGGED else "Observation: {}"
            role, content = "user", frame.format(content)
        if follows and role == "user":
            written[-1]["content"] += "\n" + content
        else:
            written.append({"role": role, "content": content})
    if format_prompt:
        system = written.pop(0)["content"] if written and written[0]["role"] == "system" else ""
        written.insert(0, {"role": "system", "content": f"{system}\n\n{format_prompt}".strip()})
    return written


def graded(result: Result) -> Result:
    """Raises for an episode with no reward, in a trainer that would otherwise count it as 0."""
    if result.reward is None:
        raise ServerError(f"the episode failed on wildgym's side: {result.failure}")
    return result


def metrics(result: Result) -> dict[str, float]:
    """The figures that every adapter logs for a graded episode."""
    turns = sum(grade["user_turns"] for grade in result.grades)
    return {
        "task_accuracy": sum(grade["success"] for grade in result.grades) / len(result.grades),
        "session_accuracy": float(all(grade["success"] for grade in result.grades)),
        "user_fallback_rate": sum(grade["user_fallbacks"] for grade in result.grades) / max(turns, 1),
    }


def shared(kind: Any, address: str | Iterable[str], **options: Any) -> Any:
    """One client for all episodes, in trainers that build an object for each."""
    return _client(kind, address if isinstance(address, str) else ",".join(address), **options)


@functools.cache
def _client(kind: Any, address: str, **options: Any) -> Any:
    return kind(address, **options)
