"""The asyncio client. Each method is its blocking namesake, awaited."""

from __future__ import annotations

import asyncio
import os
from collections.abc import AsyncIterator, Iterable, Mapping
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


class AsyncEpisode(BaseEpisode["AsyncClient"]):
    """An `Episode` for asyncio."""

    async def step(self, action: object) -> Step:
        return await self._client._call(self._step(action))

    async def close(self, *, record: bool = False, abandon: bool = False) -> Result:
        return await self._client._call(self._close(record, abandon))

    async def fork(self) -> AsyncEpisode:
        return await self._client._call(self._fork())

    async def snapshot(self) -> str:
        return await self._client._call(self._snapshot())

    async def solve(self, *, detour: bool = False) -> list[Message]:
        return await self._client._call(self._solve(detour))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: object, traceback: object) -> None:
        await self.close(abandon=error is not None)


class AsyncGroup(list[AsyncEpisode]):
    """A `Group` for asyncio."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: object, traceback: object) -> None:
        if self:
            await self[0]._client.close_many(self, abandon=error is not None)


class AsyncClient(BaseClient[AsyncEpisode]):
    """A `Client` for asyncio. It keeps a connection for each event loop."""

    _episode = AsyncEpisode

    async def scenarios(self) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = []
        token: str | None = ""
        while token is not None:
            token = await self._call(self._page(token, found))
        return found

    async def reset(self, **settings: Unpack[Settings]) -> AsyncEpisode:
        return await self._call(self._reset(settings))

    async def restore(self, snapshot: str, *, noise: str = "") -> AsyncEpisode:
        return await self._call(self._restore(snapshot, noise))

    async def group(self, size: int, **settings: Unpack[Settings]) -> AsyncGroup:
        episodes, error = split(await self.reset_many([settings] * size))
        if error:
            await self.close_many(episodes, abandon=True)
            raise error
        return AsyncGroup(episodes)

    async def reset_many(self, settings: Iterable[Mapping[str, Any]]) -> list[AsyncEpisode | Error]:
        return await self._all([self._reset(each) for each in settings])

    async def step_many(
        self, actions: Mapping[AsyncEpisode, Any] | Iterable[tuple[AsyncEpisode, Any]]
    ) -> AsyncIterator[tuple[AsyncEpisode, Step | Error]]:
        episodes, calls = self._steps(actions)
        async for settled in self._batch(calls):
            for index, outcome in settled:
                yield episodes[index], outcome

    async def close_many(
        self, episodes: Iterable[AsyncEpisode], *, record: bool = False, abandon: bool = False
    ) -> list[Result]:
        return [unwrap(outcome) for outcome in await self._all([each._close(record, abandon) for each in episodes])]

    async def close(self) -> None:
        for connection in self._connections.pop(_owner(), {}).values():
            await connection.channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: object, traceback: object) -> None:
        await self.close()

    def _send(self, send: Send) -> Any:
        owner = _owner()
        if owner not in self._connections:  # each asyncio.run() leaves a closed loop behind
            for process, loop in list(self._connections):
                if process == owner[0] and loop.is_closed():
                    self._connections.pop((process, loop), None)
        return self._invoke(self._connection(owner, send.address, grpc.aio), send)

    async def _recover(self, attempts: Attempts[T]) -> list[tuple[int, T | Error]]:
        recovery = attempts.recover()
        try:
            send = next(recovery)
            while True:
                try:
                    reply = await self._send(send)
                except grpc.RpcError as error:
                    send = recovery.throw(error)
                else:
                    send = recovery.send(reply)
        except StopIteration as end:
            return list(end.value)

    async def _call(self, call: Call[T]) -> T:
        attempts = self._attempts([call])
        settled = attempts.known()
        while not settled:
            settled = await self._recover(attempts)
            for index, address in list(attempts.ready()):
                try:
                    return call.done(await self._send(Send(address, call.method, call.request)))
                except grpc.RpcError as error:
                    settled = attempts.broke([index], error)
            if not settled:
                await asyncio.sleep(attempts.pause())
        return unwrap(settled[0][1])

    async def _batch(self, calls: list[Call[T]]) -> AsyncIterator[list[tuple[int, T | Error]]]:
        attempts = self._attempts(calls)
        yield attempts.known()
        while attempts.open:
            yield await self._recover(attempts)
            sent = [(indices, self._send(Send(to, "Batch", batch))) for to, indices, batch in attempts.batches()]
            for indices, stream in sent:
                try:
                    async for response in stream:
                        yield attempts.answered(indices, response)
                except grpc.RpcError as error:
                    yield attempts.broke(indices, error)
            if attempts.open:
                await asyncio.sleep(attempts.pause())

    async def _all(self, calls: list[Call[T]]) -> list[T | Error]:
        outcomes = {index: outcome async for settled in self._batch(calls) for index, outcome in settled}
        return [outcomes[index] for index in range(len(calls))]


def _owner() -> tuple[int, asyncio.AbstractEventLoop]:
    return os.getpid(), asyncio.get_running_loop()
