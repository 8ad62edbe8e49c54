"""Converts between plain Python data and protobuf messages."""

from __future__ import annotations

import difflib
import functools
import json
from collections.abc import Mapping
from typing import Any

from google.protobuf.message import Message as Proto

from wildgym._errors import UsageError
from wildgym._types import Message
from wildgym.v1 import wildgym_pb2 as pb

# Twice the server's limits on an action: a clipped one is still graded as a
# truncation, and is far below the limit on a request.
_MAX_BYTES = 2 << 20
_MAX_CALLS = 256

# The fields of a message or a call that a model's server wants back: reasoning, and signatures of it.
_ECHOED = (
    "reasoning_content",
    "reasoning",
    "reasoning_details",
    "thinking_blocks",
    "extra_content",
    "thought_signature",
)

_SETTINGS = list(pb.Settings.DESCRIPTOR.fields_by_name)


def encode_settings(settings: Mapping[str, Any]) -> pb.Settings:
    """Skips None at any depth, which is how a table of rows spells a missing key."""
    encoded = pb.Settings()
    for name, value in settings.items():
        if name not in _SETTINGS:
            near = difflib.get_close_matches(name, _SETTINGS, n=1)
            hint = f"did you mean {near[0]!r}?" if near else f"the settings are {', '.join(_SETTINGS)}"
            raise UsageError(f"unknown setting {name!r}: {hint}")
        try:
            if isinstance(value, str) and name.endswith("_mix"):  # as a run's row stores it
                value = json.loads(value)
            if isinstance(value, Mapping):
                value = {key: weight for key, weight in value.items() if weight is not None}
            encoded.MergeFrom(pb.Settings(**{name: value}))
        except (TypeError, ValueError, AttributeError, OverflowError) as error:
            raise UsageError(f"setting {name}={value!r}: {error}") from None
    return encoded


def encode_action(action: object, into: pb.Message) -> Message:
    """Fills `into` from a string, a dict or a message object, and returns what it holds as a dict."""
    content, calls = _read_action(action)
    room = _MAX_BYTES

    def fit(text: str) -> str:
        nonlocal room
        if text.isascii():
            text = text[:room]
            room -= len(text)
            return text
        # UTF-16 joins split surrogate pairs and replaces lone ones, which protobuf refuses.
        data = text[:room].encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()[:room]
        room -= len(data)
        return data.decode(errors="ignore")

    into.content = content = fit(content)
    message: Message = {"role": "assistant", "content": content, **_echo(action)}
    if calls:
        message["tool_calls"] = listed = []
        for call in calls[:_MAX_CALLS]:
            function = field(call, "function") or call
            call_id = fit(_text(field(call, "id")))
            name = fit(_text(field(function, "name")))
            arguments = fit(_text(field(function, "arguments")))
            into.tool_calls.add(id=call_id, name=name, arguments=arguments)
            listed.append(_call(call_id, name, arguments) | _echo(call))
    return message


def _echo(source: object) -> dict[str, Any]:
    if source is None or isinstance(source, str):
        return {}
    return {key: value for key in _ECHOED if (value := field(source, key))}


def _read_action(action: object) -> tuple[str, list[Any] | tuple[Any, ...]]:
    if action is None or isinstance(action, str):
        return action or "", ()
    content, calls = field(action, "content"), field(action, "tool_calls")
    if content is None and calls is None and field(action, "role") is None:
        keys = set(action) if isinstance(action, Mapping) else None
        if keys is None or (keys and not keys & {"content", "tool_calls"}):
            raise UsageError(f"an action is a string, or a message with content or tool_calls, not {action!r:.80}")
    if isinstance(content, list):
        content = "".join(part if isinstance(part, str) else _text(field(part, "text")) for part in content)
    if not isinstance(calls, (list, tuple)):
        calls = (calls,) if calls else ()
    return _text(content) or _text(field(action, "refusal")), calls


def field(source: Any, name: str) -> Any:
    """Reads a dict's key or an object's attribute."""
    return source.get(name) if isinstance(source, (dict, Mapping)) else getattr(source, name, None)


def _text(value: object) -> str:
    """Reads a field that should be text, but that a tool parser may have left as any value."""
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    try:
        return json.dumps(value, ensure_ascii=False, default=str)
    except (TypeError, ValueError, RecursionError):
        return "<not JSON>"  # the server answers it as any other broken call


def _call(call_id: str, name: str, arguments: str) -> dict[str, Any]:
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": arguments}}


def decode_message(message: pb.Message) -> Message:
    """Leaves out `user`, which is for the trainer and not for the policy."""
    role = message.role or "assistant"
    if role == "tool":
        return {"role": role, "tool_call_id": message.tool_call_id, "content": message.content}
    decoded: Message = {"role": role, "content": message.content}
    if message.tool_calls:
        decoded["tool_calls"] = [_call(call.id, call.name, call.arguments) for call in message.tool_calls]
    return decoded


def plain(message: Proto) -> dict[str, Any]:
    """Gives every field of a message, with None for an absent optional one."""
    decoded = {name: blank() for name, blank in _blanks(message.DESCRIPTOR.name)}
    for described, value in message.ListFields():
        decoded[described.name] = _plain_value(value)
    return decoded


def _plain_value(value: Any) -> Any:
    if isinstance(value, (str, int, float)):
        return value
    if isinstance(value, Proto):
        return plain(value)
    if hasattr(value, "items"):
        return {key: _plain_value(value[key]) for key in sorted(value)}
    return [_plain_value(item) for item in value]


@functools.cache
def _blanks(kind: str) -> list[tuple[str, Any]]:
    """Pairs each field with a maker of its unset value. Descriptors differ between runtimes, so it asks a message."""
    empty, blanks = getattr(pb, kind)(), []
    for name in empty.DESCRIPTOR.fields_by_name:
        blank: type = type(None)
        try:
            empty.HasField(name)
        except ValueError:  # the field cannot be absent
            blank = type(_plain_value(getattr(empty, name)))
        blanks.append((name, blank))
    return blanks
