"""The blocking client."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import grpc

from wildgym._calls import Attempts, Call, unwrap
from wildgym._client import BaseClient, split
from wildgym._episode import BaseEpisode
from wildgym._errors import Error
from wildgym._fleet import Send
from wildgym._types import Message, Result, Settings, Step

if TYPE_CHECKING:
    from typing_extensions import Self, Unpack

T = TypeVar("T")


class Episode(BaseEpisode["Client"]):
    """One dialogue. As a context manager it closes itself, and is abandoned if the block raises."""

    def step(self, action: object) -> Step:
        """Plays one assistant message: a string, a dict in OpenAI's form, or an `openai` message object."""
        return self._client._call(self._step(action))

    def close(self, *, record: bool = False, abandon: bool = False) -> Result:
        """Grades the episode as it stands and frees it. After a failure on our side, the reward is None.

        record: also return the traces and a snapshot.
        abandon: give a running episode up without a grade, as when the policy's server is down.
        """
        return self._client._call(self._close(record, abandon))

    def fork(self) -> Episode:
        """Makes an independent copy that stands where this episode does."""
        return self._client._call(self._fork())

    def snapshot(self) -> str:
        """Gives the text from which `Client.restore` rebuilds the episode."""
        return self._client._call(self._snapshot())

    def solve(self, *, detour: bool = False) -> list[Message]:
        """Gives the actions that solve the current task from its opening. The server must offer it."""
        return self._client._call(self._solve(detour))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.close(abandon=error is not None)


class Group(list[Episode]):
    """Episodes that start alike. As a context manager it closes them all, as an Episode closes itself."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if self:
            self[0]._client.close_many(self, abandon=error is not None)


class Client(BaseClient[Episode]):
    """A blocking client, which threads and worker processes can share."""

    _episode = Episode

    def scenarios(self) -> list[dict[str, Any]]:
        """Lists what `reset` can start."""
        found: list[dict[str, Any]] = []
        token: str | None = ""
        while token is not None:
            token = self._call(self._page(token, found))
        return found

    def reset(self, **settings: Unpack[Settings]) -> Episode:
        """Starts an episode. Equal settings give equal starts."""
        return self._call(self._reset(settings))

    def restore(self, snapshot: str, *, noise: str = "") -> Episode:
        """Rebuilds an episode on any server that has its scenario, at another noise level if one is given."""
        return self._call(self._restore(snapshot, noise))

    def group(self, size: int, **settings: Unpack[Settings]) -> Group:
        """Starts `size` episodes from the same settings: all of them, or none."""
        episodes, error = split(self.reset_many([settings] * size))
        if error:
            self.close_many(episodes, abandon=True)
            raise error
        return Group(episodes)

    def reset_many(self, settings: Iterable[Mapping[str, Any]]) -> list[Episode | Error]:
        """Starts an episode for each of the settings, in order. A failure is returned in its place."""
        return self._all([self._reset(each) for each in settings])

    def step_many(
        self, actions: Mapping[Episode, Any] | Iterable[tuple[Episode, Any]]
    ) -> Iterator[tuple[Episode, Step | Error]]:
        """Plays one action in each episode, and yields each outcome when it is ready. Iterate it to its end."""
        episodes, calls = self._steps(actions)
        for index, outcome in self._batch(calls):
            yield episodes[index], outcome

    def close_many(self, episodes: Iterable[Episode], *, record: bool = False, abandon: bool = False) -> list[Result]:
        """Closes each episode as `Episode.close` does, and gives the results in order."""
        return [unwrap(outcome) for outcome in self._all([each._close(record, abandon) for each in episodes])]

    def close(self) -> None:
        """Closes the connection. Episodes live on until they are closed or expire."""
        for connection in self._connections.pop(os.getpid(), {}).values():
            connection.channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.close()

    def _send(self, send: Send) -> Any:
        return self._invoke(self._connection(os.getpid(), send.address, grpc), send)

    def _recover(self, attempts: Attempts[T]) -> list[tuple[int, T | Error]]:
        recovery = attempts.recover()
        try:
            send = next(recovery)
            while True:
                try:
                    reply = self._send(send)
                except grpc.RpcError as error:
                    send = recovery.throw(error)
                else:
                    send = recovery.send(reply)
        except StopIteration as end:
            return list(end.value)

    def _call(self, call: Call[T]) -> T:
        attempts = self._attempts([call])
        settled = attempts.known()
        while not settled:
            settled = self._recover(attempts)
            for index, address in list(attempts.ready()):
                try:
                    return call.done(self._send(Send(address, call.method, call.request)))
                except grpc.RpcError as error:
                    settled = attempts.broke([index], error)
            if not settled:
                time.sleep(attempts.pause())
        return unwrap(settled[0][1])

    def _batch(self, calls: list[Call[T]]) -> Iterator[tuple[int, T | Error]]:
        attempts = self._attempts(calls)
        yield from attempts.known()
        while attempts.open:
            yield from self._recover(attempts)
            sent = [(indices, self._send(Send(to, "Batch", batch))) for to, indices, batch in attempts.batches()]
            for indices, stream in sent:
                try:
                    for response in stream:
                        yield from attempts.answered(indices, response)
                except grpc.RpcError as error:
                    yield from attempts.broke(indices, error)
            if attempts.open:
                time.sleep(attempts.pause())

    def _all(self, calls: list[Call[T]]) -> list[T | Error]:
        outcomes = dict(self._batch(calls))
        return [outcomes[index] for index in range(len(calls))]
