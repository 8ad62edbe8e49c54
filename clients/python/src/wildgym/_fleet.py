"""Which server an episode is on, and how it moves to another. It does no I/O."""

from __future__ import annotations

import hashlib
import time
import uuid
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import grpc

from wildgym._errors import EpisodeLost, log
from wildgym.v1 import wildgym_pb2 as pb

_AVOID_SECONDS = 10.0
_PROBE_SECONDS = 5.0


def request_id() -> str:
    """Comes from the system, so that seeding `random` or forking cannot repeat one."""
    return uuid.uuid4().hex


class Fleet:
    """The servers of one client, and which of them have just failed."""

    def __init__(self, addresses: Sequence[str]) -> None:
        self.addresses = tuple(addresses)
        self.several = len(self.addresses) > 1
        self._avoided_until: dict[str, float] = {}
        self._dead_until: dict[str, float] = {}

    def choose(self, key: bytes) -> str:
        """Ranks the servers by a hash with the key, so that every process picks alike and a loss moves few keys."""
        if not self.several:
            return self.addresses[0]
        now = time.monotonic()

        def rank(address: str) -> tuple[float, bytes]:
            return max(self._avoided_until.get(address, 0), now), hashlib.sha256(key + address.encode()).digest()

        return min(self.addresses, key=rank)

    def avoid(self, address: str, why: str, *, dead: bool = False) -> None:
        """Gives a server no new episodes for a while. Those on a dead one leave it without asking again."""
        now = time.monotonic()
        if self._avoided_until.get(address, 0) < now:
            log.warning("wildgym: turning to the other servers: %s", why)
        self._avoided_until[address] = now + _AVOID_SECONDS
        if dead:
            self._dead_until[address] = now + _AVOID_SECONDS

    def is_dead(self, address: str) -> bool:
        return self._dead_until.get(address, 0) > time.monotonic()


class Send(NamedTuple):
    """A request for the client to make. The reply, or its RpcError, goes back into the generator."""

    address: str
    method: str
    request: Any
    timeout: float | None = None


@dataclass(slots=True)
class Home:
    """Where an episode lives, and all that it takes to rebuild it elsewhere.

    The server sends a log with each step in which a model may have had a say.
    The steps since then only ran tools, so they can be played again.
    """

    key: bytes
    """Equal for the members of a group."""
    address: str = ""
    id: str = ""
    """Empty until the episode has started."""
    log: str = ""
    noise: str = ""
    since: list[tuple[pb.StepRequest, bytes]] = field(default_factory=list)
    """The steps after the log, each with a digest of its reply."""
    in_doubt: bool = False
    """The last call failed, and the server may be dead."""
    gone: bool = False
    """The server no longer has the episode."""

    def forked(self, episode_id: str) -> Home:
        return replace(self, id=episode_id, since=list(self.since))

    def played(self, request: pb.StepRequest, reply: pb.StepResponse) -> None:
        if reply.log:
            self.log, self.noise, self.since = reply.log, "", []
        elif self.log:
            self.since.append((request, _digest(reply)))

    def settle(self, fleet: Fleet) -> Generator[Send, Any, None]:
        """Moves the episode if its server has died or lost it. A failure is raised, and it can be tried again."""
        if not self.gone and not fleet.is_dead(self.address):
            # A server whose LLM is down gives the same status as a dead one, and leaving it would not help.
            try:
                yield Send(self.address, "ListScenarios", pb.ListScenariosRequest(page_size=1), _PROBE_SECONDS)
            except grpc.RpcError:
                fleet.avoid(self.address, f"{self.address} does not answer", dead=True)
            else:
                self.in_doubt = False
                return
        self.gone, self.address = True, fleet.choose(self.key)
        restore = pb.RestoreRequest(log=self.log, noise=self.noise, request_id=request_id())
        episode_id = (yield Send(self.address, "Restore", restore)).start.episode_id
        for step, digest in self.since:
            again = pb.StepRequest(episode_id=episode_id, step=step.step, action=step.action)
            if _digest((yield Send(self.address, "Step", again))) != digest:
                yield Send(self.address, "Close", pb.CloseRequest(episode_id=episode_id, abandon=True))
                raise EpisodeLost(f"its server was lost, and step {step.step} goes otherwise on {self.address}")
        self.id, self.in_doubt, self.gone = episode_id, False, False


def _digest(reply: pb.StepResponse) -> bytes:
    seen = pb.StepResponse(messages=reply.messages, reward=reply.reward, truncated=reply.truncated)
    return hashlib.sha256(seen.SerializeToString()).digest()
