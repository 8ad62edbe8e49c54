"""An episode's state on the client, and the calls that change it."""

from __future__ import annotations

import functools
import json
import uuid
from collections.abc import Iterable
from typing import Any, Generic, TypeVar, cast

from wildgym._calls import Call, log, refused
from wildgym._codec import decode_message, encode_action, plain
from wildgym._errors import EpisodeLost, Error, ServerError, UsageError
from wildgym._types import Message, Result, Settings, Step
from wildgym.v1 import wildgym_pb2 as pb

C = TypeVar("C")
E = TypeVar("E", bound="BaseEpisode[Any]")


def request_id() -> str:
    """Comes from the system, so that seeding `random` or forking cannot repeat one."""
    return uuid.uuid4().hex


class BaseEpisode(Generic[C]):
    """What Episode and AsyncEpisode share. Use an episode from one thread or task at a time."""

    def __init__(self, client: C, start: pb.ResetResponse, past: pb.RestoreResponse | None = None) -> None:
        self._client = client
        self._tools_json = start.tools_json
        self._failure: Error | None = None  # of the last step, on our side
        self.id: str = start.episode_id
        self.scenario_id: str = start.scenario_id
        self.settings = cast(Settings, plain(start.settings))
        """With the defaults filled in and the noise level drawn."""
        self.planned_tasks: int = start.planned_tasks
        self.format_prompt: str = start.format_prompt
        """For a raw action format: the tools and the format in words."""
        self.messages: list[Message] = []
        """The conversation so far, ready for a chat API. It only grows."""
        self.user_turns: list[dict[str, Any]] = []
        """How each user message came about; `message` is its position. Not for the policy."""
        self.step_rewards: list[float] = list(past.step_rewards) if past else []
        self.terminated: bool = past.terminated if past else False
        self.truncated: bool = past.truncated if past else False
        self.result: Result | None = None
        """Set once the episode is closed."""
        self._append(start.messages)

    @functools.cached_property
    def tools(self) -> list[dict[str, Any]]:
        """OpenAI tool objects, under the episode's noise."""
        return cast("list[dict[str, Any]]", json.loads(self._tools_json))

    @property
    def done(self) -> bool:
        """No more steps can be played: the episode has ended, is closed or is lost."""
        return self.terminated or self.truncated or self.result is not None or isinstance(self._failure, EpisodeLost)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.scenario_id}, {len(self.step_rewards)} steps, done={self.done}>"

    def _append(self, messages: Iterable[pb.Message]) -> list[Message]:
        new = []
        for message in messages:
            if message.HasField("user"):
                self.user_turns.append({"message": len(self.messages), **plain(message.user)})
            new.append(decode_message(message))
            self.messages.append(new[-1])
        return new

    def _on_server(self, call: Call[Any]) -> Call[Any]:
        if self.result is not None:
            return refused(UsageError("the episode is closed", "FAILED_PRECONDITION"))
        return call

    def _step(self, action: object) -> Call[Step]:
        number = len(self.step_rewards) + 1
        request = pb.StepRequest(episode_id=self.id, step=number)
        try:
            said = encode_action(action, request.action)
        except UsageError as error:
            return refused(error)

        def done(reply: pb.StepResponse) -> Step:
            self._failure = None
            if number > len(self.step_rewards):
                self.step_rewards.append(reply.reward)
                self.terminated, self.truncated = reply.terminated, reply.truncated
                # Calls get the ids that the server made up for them; raw text stays as it was written.
                amended = "tool_calls" in said and reply.HasField("action")
                self.messages.append(decode_message(reply.action) if amended else said)
                new = self._append(reply.messages)
            else:  # the same step, sent twice at once
                new = [decode_message(message) for message in reply.messages]
            grades = [plain(grade) for grade in reply.grades]
            return Step(new, reply.reward, reply.terminated, reply.truncated, reply.limit, grades)

        return self._on_server(Call("Step", request, done, self._step_failed))

    def _step_failed(self, error: Error) -> Error:
        if isinstance(error, ServerError):
            self._failure = error
        return error

    def _close(self, record: bool = False, abandon: bool = False) -> Call[Result]:
        if (result := self.result) is not None:
            return Call("Close", None, lambda _: result)
        # Grading an episode that our failure cut short would blame the agent for it.
        cause = self._failure
        abandon = abandon or cause is not None

        def done(reply: pb.CloseResponse) -> Result:
            fields = plain(reply)
            self.result = Result(**{name: fields[name] for name in Result.__dataclass_fields__})
            if cause is not None:  # even if the lost step did end the episode on the server
                self.result = Result(None, str(cause), usage=self.result.usage, log=self.result.log)
            return self.result

        def failed(error: Error) -> Result | Error:
            if isinstance(error, UsageError):
                return error
            if not abandon:
                log.warning("wildgym: episode %s has no reward: %s", self.id, error)
            self.result = Result(None, str(cause or error))
            return self.result

        request = pb.CloseRequest(episode_id=self.id, record=record, abandon=abandon)
        return Call("Close", request, done, failed, retry=not abandon)

    def _snapshot(self) -> Call[str]:
        return self._on_server(Call("Snapshot", pb.SnapshotRequest(episode_id=self.id), lambda reply: reply.log))

    def _fork(self: E) -> Call[E]:
        request = pb.ForkRequest(episode_id=self.id, request_id=request_id())
        return self._on_server(
            Call("Fork", request, lambda reply: type(self)(self._client, reply.episode.start, reply.episode))
        )

    def _solve(self, detour: bool) -> Call[list[Message]]:
        request = pb.SolveRequest(episode_id=self.id, detour=detour)
        return self._on_server(Call("Solve", request, lambda reply: [decode_message(m) for m in reply.actions]))
