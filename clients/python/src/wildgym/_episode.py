"""An episode's state on the client, and the calls that change it."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Iterable
from typing import Any, Generic, TypeVar, cast

from wildgym._calls import Call, refused
from wildgym._codec import decode_message, encode_action, plain
from wildgym._errors import EpisodeLost, Error, ServerError, UsageError, log, warn_once
from wildgym._fleet import Home, request_id
from wildgym._types import Message, Result, Settings, Step
from wildgym.v1 import wildgym_pb2 as pb

C = TypeVar("C")
E = TypeVar("E", bound="BaseEpisode[Any]")


# The marks of a call in raw text, which a server with the right tool parser would have taken out.
_CALL_IN_TEXT = re.compile(
    r"<tool_call>|<function=|\[TOOL_CALLS\]|<\|tool_call|<\|python_tag\|>|to=functions\.|tool▁call▁begin|"
    r'^\s*\[[\w.-]+\(\w+=|^\s*\{\s*"name":\s*"[^"]*",\s*"(arguments|parameters)"'
)


class BaseEpisode(Generic[C]):
    """What Episode and AsyncEpisode share. Use an episode from one thread or task at a time."""

    def __init__(self, client: C, home: Home, start: pb.ResetResponse, past: pb.RestoreResponse | None = None) -> None:
        self._client = client
        self._tools_json = start.tools_json
        self._failure: Error | None = None  # of the last step, on our side
        self._home = home
        self._last_calls: list[tuple[str, str]] = []  # the ids and names that the server read in the last action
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

    @property
    def id(self) -> str:
        """Changes if the episode moves to another server."""
        return self._home.id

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
        call.home = self._home
        return call

    def _step(self, action: object) -> Call[Step]:
        number = len(self.step_rewards) + 1
        request = pb.StepRequest(episode_id=self.id, step=number, checkpoint=bool(self._home.log))
        try:
            said = encode_action(action, request.action)
        except UsageError as error:
            return refused(error)
        if not self.format_prompt and "tool_calls" not in said and _CALL_IN_TEXT.search(said["content"]):
            warn_once(
                "an action has a tool call in its text, where it is graded as an answer. The tool parser of the"
                " policy's server does not suit the model: set another, or reset with an action_format"
            )

        def done(reply: pb.StepResponse) -> Step:
            self._failure = None
            if number > len(self.step_rewards):
                self.step_rewards.append(reply.reward)
                self.terminated, self.truncated = reply.terminated, reply.truncated
                # Calls get the ids that the server made up for them; raw text stays as it was written.
                self._last_calls = [(call.id, call.name) for call in reply.action.tool_calls]
                for call, (call_id, _) in zip(said.get("tool_calls", []), self._last_calls, strict=False):
                    call["id"] = call_id
                self.messages.append(said)
                self._home.played(request, reply)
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
            fields["step_rewards"] = list(self.step_rewards) if reply.HasField("reward") else []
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
        return Call("Close", request, done, failed, retry=not abandon, home=self._home)

    def _snapshot(self) -> Call[str]:
        return self._on_server(Call("Snapshot", pb.SnapshotRequest(episode_id=self.id), lambda reply: reply.log))

    def _fork(self: E) -> Call[E]:
        request = pb.ForkRequest(episode_id=self.id, request_id=request_id())

        def done(reply: pb.ForkResponse) -> E:
            start = reply.episode.start
            return type(self)(self._client, self._home.forked(start.episode_id), start, reply.episode)

        return self._on_server(Call("Fork", request, done))

    def _solve(self, detour: bool) -> Call[list[Message]]:
        request = pb.SolveRequest(episode_id=self.id, detour=detour)
        return self._on_server(Call("Solve", request, lambda reply: [decode_message(m) for m in reply.actions]))
