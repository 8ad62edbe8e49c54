"""What to send, how to read the reply and when to try again. It does no I/O.

The sync and asyncio clients only carry these calls out.
"""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import grpc

from wildgym._errors import EpisodeLost, Error, UsageError, from_status, log
from wildgym._fleet import Fleet, Home, Send
from wildgym.v1 import wildgym_pb2 as pb

T = TypeVar("T")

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
    home: Home | None = None
    """Of the episode that it starts or acts on."""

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

    def __init__(self, calls: Sequence[Call[T]], fleet: Fleet, retry_for: float) -> None:
        self.open = {index: call for index, call in enumerate(calls) if call.request is not None}
        """The calls that have no outcome yet, by position."""
        self._calls = calls
        self._fleet = fleet
        self._sent_to: dict[int, str] = {}
        self._retry_for = retry_for
        self._give_up_at: float | None = None
        self._delay = 0.025

    def known(self) -> list[tuple[int, T | Error]]:
        """The outcomes that need no server."""
        return [(index, call.done(None)) for index, call in enumerate(self._calls) if call.request is None]

    def recover(self) -> Generator[Send, Any, list[tuple[int, T | Error]]]:
        """Moves the episodes whose server is lost, and returns the outcomes that this settled."""
        settled: list[tuple[int, T | Error]] = []
        for index, call in list(self.open.items()):
            if call.home is None or not call.home.in_doubt or not call.retry:
                continue
            try:
                yield from call.home.settle(self._fleet)
            except grpc.RpcError as error:
                self._sent_to[index] = call.home.address
                settled += self.broke([index], error, moving=True)
            except EpisodeLost as lost:
                settled.append((index, self.open.pop(index).failed(lost)))
        return settled

    def ready(self) -> Iterator[tuple[int, str]]:
        """Addresses each open call that can be sent now, and yields its position and its server."""
        for index, call in self.open.items():
            home = call.home or Home(b"")
            if not home.id:
                home.address = self._fleet.choose(home.key)
            elif home.in_doubt and call.retry:
                continue
            else:
                call.request.episode_id = home.id
            self._sent_to[index] = home.address
            yield index, home.address

    def batches(self) -> list[tuple[str, list[int], pb.BatchRequest]]:
        """Packs the ready calls into requests, each with its server and the positions of its items."""
        packed: list[tuple[str, list[int], pb.BatchRequest]] = []
        filling: dict[str, tuple[list[int], pb.BatchRequest, int]] = {}
        for index, address in self.ready():
            call = self.open[index]
            indices, request, size = filling.get(address, ([], None, 0))
            if request is None or len(indices) == _BATCH_ITEMS or size > _BATCH_BYTES:
                indices, request, size = [], pb.BatchRequest(), 0
                packed.append((address, indices, request))
            getattr(request.items.add(), _BATCH_FIELDS[call.method]).CopyFrom(call.request)
            indices.append(index)
            filling[address] = indices, request, size + call.request.ByteSize()
        return packed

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

    def broke(self, indices: list[int], error: grpc.RpcError, *, moving: bool = False) -> list[tuple[int, T | Error]]:
        """Applies a failed RPC to those of its calls that are open, and returns the outcomes that it settled."""
        code, message = error.code().name, error.details() or ""
        if code in _TRANSIENT:
            message = f"{self._sent_to[indices[0]]}: {message}"
        return self._fail([index for index in indices if index in self.open], code, message, moving=moving)

    def pause(self) -> float:
        """How long to wait before the next round."""
        self._delay = min(self._delay * 2, 2.0)
        return self._delay * random.uniform(0.5, 1.0)

    def _fail(
        self, indices: list[int], code: str, message: str, *, moving: bool = False
    ) -> list[tuple[int, T | Error]]:
        settled = []
        for index in indices:
            call = self.open[index]
            may_pass = self._reroute(index, code, message, moving) or code in _TRANSIENT
            if may_pass and call.retry and self._has_time(message):
                continue
            error = call.error(code, message)
            if moving and isinstance(error, UsageError):  # the caller did not choose that server
                error = EpisodeLost(f"its server was lost, and {self._sent_to[index]} refuses it: {message}", code)
            settled.append((index, self.open.pop(index).failed(error)))
        return settled

    def _reroute(self, index: int, code: str, message: str, moving: bool) -> bool:
        """Notes what a failure says of its server, and tells whether another one may do better."""
        home = self.open[index].home
        if not self._fleet.several:
            return False
        if moving or home is None or not home.id:
            is_unfit = code in _TRANSIENT or code == "RESOURCE_EXHAUSTED"
            if is_unfit:
                self._fleet.avoid(self._sent_to[index], message)
            return is_unfit
        if home.log and (code in _TRANSIENT or code == "NOT_FOUND"):
            home.in_doubt, home.gone = True, code == "NOT_FOUND"
        return home.in_doubt

    def _has_time(self, message: str) -> bool:
        if self._give_up_at is None:
            self._give_up_at = time.monotonic() + self._retry_for
            if self._retry_for > 0 and not self._fleet.several:  # a fleet warns once for each server
                log.warning("wildgym: retrying for up to %g s: %s", self._retry_for, message)
        return time.monotonic() < self._give_up_at
