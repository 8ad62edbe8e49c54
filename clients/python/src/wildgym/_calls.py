"""What to send, how to read the reply and when to try again. It does no I/O.

The sync and asyncio clients only carry these calls out.
"""

from __future__ import annotations

import logging
import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import grpc

from wildgym._errors import Error, from_status
from wildgym.v1 import wildgym_pb2 as pb

T = TypeVar("T")

log = logging.getLogger("wildgym")

_TRANSIENT = {"UNAVAILABLE", "DEADLINE_EXCEEDED"}
_CODE_NAMES = {code.value[0]: code.name for code in grpc.StatusCode}
_BATCH_FIELDS = {"Reset": "start", "Step": "step", "Close": "close"}
# The server takes 4,096 items and 32 MiB in a request.
_BATCH_ITEMS = 4096
_BATCH_BYTES = 16 << 20


def _unchanged(error: Error) -> Error:
    return error


@dataclass(slots=True)
class Call(Generic[T]):
    """One request, which is safe to send more than once."""

    method: str
    request: Any
    """None if there is nothing to ask the server: the outcome is `done(None)`."""
    done: Callable[[Any], T]
    """Applies the reply."""
    failed: Callable[[Error], T | Error] = _unchanged
    """Applies a failure that will not be retried."""
    retry: bool = True

    def error(self, code: str, message: str) -> Error:
        return from_status(code, message, on_episode=hasattr(self.request, "episode_id"))


def refused(error: Error) -> Call[Any]:
    """A call that is known to fail."""
    return Call("", None, lambda _: error)


def unwrap(outcome: T | Error) -> T:
    """Raises an outcome that is an error."""
    if isinstance(outcome, Error):
        raise outcome
    return outcome


class Attempts(Generic[T]):
    """Tracks some calls until each has an outcome, through any number of rounds."""

    def __init__(self, calls: Sequence[Call[T]], address: str, retry_for: float) -> None:
        self.open = {index: call for index, call in enumerate(calls) if call.request is not None}
        """The calls that have no outcome yet, by position."""
        self._calls = calls
        self._address = address
        self._retry_for = retry_for
        self._give_up_at: float | None = None
        self._delay = 0.025

    def known(self) -> list[tuple[int, T | Error]]:
        """The outcomes that need no server."""
        return [(index, call.done(None)) for index, call in enumerate(self._calls) if call.request is None]

    def batches(self) -> Iterator[tuple[list[int], pb.BatchRequest]]:
        """Packs the open calls into requests, each with the positions of its items."""
        indices: list[int] = []
        request, size = pb.BatchRequest(), 0
        for index, call in self.open.items():
            if len(indices) == _BATCH_ITEMS or size > _BATCH_BYTES:
                yield indices, request
                indices, request, size = [], pb.BatchRequest(), 0
            getattr(request.items.add(), _BATCH_FIELDS[call.method]).CopyFrom(call.request)
            indices.append(index)
            size += call.request.ByteSize()
        yield indices, request

    def answered(self, indices: list[int], response: pb.BatchResponse) -> list[tuple[int, T | Error]]:
        """Applies a part of a batch's reply, and returns the outcomes that it settled."""
        settled: list[tuple[int, T | Error]] = []
        for result in response.results:
            index = indices[result.index]
            if result.HasField("error"):
                settled += self._fail([index], _CODE_NAMES.get(result.error.code, "UNKNOWN"), result.error.message)
            else:
                call = self.open.pop(index)
                settled.append((index, call.done(getattr(result, _BATCH_FIELDS[call.method]))))
        return settled

    def broke(self, indices: list[int], error: grpc.RpcError) -> list[tuple[int, T | Error]]:
        """Applies a failed RPC to those of its calls that are open, and returns the outcomes that it settled."""
        code, message = error.code().name, error.details() or ""
        if code in _TRANSIENT:
            message = f"{self._address}: {message}"
        return self._fail([index for index in indices if index in self.open], code, message)

    def pause(self) -> float:
        """How long to wait before the next round."""
        self._delay = min(self._delay * 2, 2.0)
        return self._delay * random.uniform(0.5, 1.0)

    def _fail(self, indices: list[int], code: str, message: str) -> list[tuple[int, T | Error]]:
        settled = []
        for index in indices:
            call = self.open[index]
            if not (code in _TRANSIENT and call.retry and self._has_time(message)):
                del self.open[index]
                settled.append((index, call.failed(call.error(code, message))))
        return settled

    def _has_time(self, message: str) -> bool:
        if self._give_up_at is None:
            self._give_up_at = time.monotonic() + self._retry_for
            if self._retry_for > 0:
                log.warning("wildgym: retrying for up to %g s: %s", self._retry_for, message)
        return time.monotonic() < self._give_up_at
