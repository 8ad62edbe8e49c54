"""What Client and AsyncClient share: the connection's settings, and the calls that start episodes."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Generic, TypeVar

import grpc

from wildgym._calls import Attempts, Call, refused
from wildgym._codec import encode_settings, plain
from wildgym._episode import BaseEpisode
from wildgym._errors import Error, UsageError
from wildgym._fleet import Fleet, Home, Send, request_id
from wildgym._types import Step
from wildgym.v1 import wildgym_pb2 as pb

E = TypeVar("E", bound=BaseEpisode[Any])
T = TypeVar("T")

_SERVICE = pb.DESCRIPTOR.services_by_name["EnvService"]
_LOOPBACK = ("127.", "localhost:", "[::1]:")


class Connection:
    """A channel, with a callable for each method."""

    def __init__(self, channel: Any) -> None:
        self.channel = channel
        self.methods: dict[str, Any] = {}
        for method in _SERVICE.methods:
            bind = channel.unary_stream if method.name == "Batch" else channel.unary_unary
            self.methods[method.name] = bind(
                f"/{_SERVICE.full_name}/{method.name}",
                request_serializer=getattr(pb, method.input_type.name).SerializeToString,
                response_deserializer=getattr(pb, method.output_type.name).FromString,
            )


class BaseClient(Generic[E]):
    """Connects on first use in each process, so it can be pickled and sent to workers."""

    _episode: type[E]

    def __init__(
        self,
        address: str | Iterable[str] = "127.0.0.1:7450",
        *,
        token: str | None = None,
        tls: bool | str | os.PathLike[str] = False,
        timeout: float = 600.0,
        retry_for: float = 60.0,
    ) -> None:
        """Sets up a client of the server at `address`.

        With several addresses, in a list or with commas between them, equal settings start on the same
        server, and an episode whose server dies goes on at another.

        token: the server's bearer token; by default WILDGYM_TOKEN.
        tls: True to trust the system's authorities, or the path of a PEM file to trust.
        timeout: seconds for one attempt at a call, which may wait on an LLM.
        retry_for: seconds for which a call that fails on our side is sent again.
        """
        self._fleet = Fleet(_addresses(address))
        token = (os.environ.get("WILDGYM_TOKEN", "") if token is None else token).strip()
        if not (token.isascii() and token.isprintable()):
            raise UsageError("the token must be printable ASCII")
        try:
            self._roots = None if isinstance(tls, bool) else Path(tls).read_bytes()
        except OSError as error:
            raise UsageError(f"tls: {error}") from None
        self.address = ",".join(self._fleet.addresses)
        self._tls = bool(tls)
        self._retry_for = retry_for
        self._timeout = timeout
        self._metadata = (("authorization", f"Bearer {token}"),) if token else None
        # By process (and event loop), then by address. Those that a fork inherits are never used or closed there.
        self._connections: dict[Any, dict[str, Connection]] = {}

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_connections": {}}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.address}>"

    def _connection(self, owner: object, address: str, api: Any) -> Connection:
        """Gives the owner's connection, made with `grpc` or `grpc.aio`."""
        connections = self._connections.setdefault(owner, {})
        if (found := connections.get(address)) is not None:
            return found
        options = [
            ("grpc.max_receive_message_length", -1),
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 2000),
            ("grpc.keepalive_time_ms", 30_000),  # notices a dead peer during a long call
            ("grpc.http2.max_pings_without_data", 0),
            ("grpc.use_local_subchannel_pool", 1),  # a forked child must not get its parent's socket
            ("grpc.enable_http_proxy", int(not address.startswith(_LOOPBACK))),
        ]
        if self._tls:
            channel = api.secure_channel(address, grpc.ssl_channel_credentials(self._roots), options)
        else:
            channel = api.insecure_channel(address, options)
        return connections.setdefault(address, Connection(channel))

    def _invoke(self, connection: Connection, send: Send) -> Any:
        method = connection.methods[send.method]
        return method(send.request, timeout=send.timeout or self._timeout, metadata=self._metadata)

    def _attempts(self, calls: list[Call[T]]) -> Attempts[T]:
        return Attempts(calls, self._fleet, self._retry_for)

    def _reset(self, settings: Mapping[str, Any]) -> Call[E]:
        try:
            request = pb.ResetRequest(settings=encode_settings(settings), request_id=request_id())
        except UsageError as error:
            return refused(error)
        home = Home(b"")
        if self._fleet.several:
            request.checkpoint = True
            alike = encode_settings({**settings, "voice_seed": None})  # it may differ within a group
            home.key = alike.SerializeToString(deterministic=True)

        def done(reply: pb.ResetResponse) -> E:
            home.id, home.log = reply.episode_id, reply.log
            return self._episode(self, home, reply)

        return Call("Reset", request, done, home=home)

    def _restore(self, snapshot: str, noise: str) -> Call[E]:
        request = pb.RestoreRequest(log=snapshot, noise=noise, request_id=request_id())
        home = Home(b"")
        if self._fleet.several:
            home = Home(hashlib.sha256(snapshot.encode()).digest(), log=snapshot, noise=noise)

        def done(reply: pb.RestoreResponse) -> E:
            home.id = reply.start.episode_id
            return self._episode(self, home, reply.start, reply)

        return Call("Restore", request, done, home=home)

    @staticmethod
    def _page(token: str, scenarios: list[dict[str, Any]]) -> Call[str | None]:
        """Adds a page to `scenarios`, and gives the next page's token if there is one."""

        def done(reply: pb.ListScenariosResponse) -> str | None:
            scenarios.extend(plain(info) for info in reply.scenarios)
            return reply.next_page_token or None

        return Call("ListScenarios", pb.ListScenariosRequest(page_token=token), done)

    @staticmethod
    def _steps(actions: Mapping[E, Any] | Iterable[tuple[E, Any]]) -> tuple[list[E], list[Call[Step]]]:
        pairs = list(actions.items() if isinstance(actions, Mapping) else actions)
        episodes = [episode for episode, _ in pairs]
        if len(set(episodes)) < len(episodes):
            raise UsageError("a batch can step each episode only once")
        return episodes, [episode._step(action) for episode, action in pairs]


def _addresses(given: str | Iterable[str]) -> list[str]:
    if isinstance(given, str):  # gRPC's own lists, such as "ipv4:a:1,b:1", are one server's addresses
        given = [given] if given.startswith(("ipv4:", "ipv6:")) else given.split(",")
    addresses = list(dict.fromkeys(address.strip() for address in given))
    for address in addresses or [""]:
        if not address or address.startswith(("http://", "https://")):
            raise UsageError(f"address {address!r}: give HOST:PORT, with tls=True for TLS")
    return addresses


def split(outcomes: list[T | Error]) -> tuple[list[T], Error | None]:
    """Gives the outcomes that are not errors, and the first that is."""
    errors = (outcome for outcome in outcomes if isinstance(outcome, Error))
    return [outcome for outcome in outcomes if not isinstance(outcome, Error)], next(errors, None)
