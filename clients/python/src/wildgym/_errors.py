"""The exceptions, which gRPC status becomes which, and the warnings."""

from __future__ import annotations

import functools
import logging

log = logging.getLogger("wildgym")

_CALLERS_MISTAKES = {"INVALID_ARGUMENT", "NOT_FOUND", "FAILED_PRECONDITION", "PERMISSION_DENIED", "UNAUTHENTICATED"}


class Error(Exception):
    """A call failed. `code` is the name of its gRPC status. Nothing that a policy writes causes one."""

    def __init__(self, message: str, code: str = "UNKNOWN") -> None:
        super().__init__(message)
        self.code = code


class UsageError(Error):
    """The caller's mistake, such as a bad setting or a step after the end. It changed nothing."""

    def __init__(self, message: str, code: str = "INVALID_ARGUMENT") -> None:
        super().__init__(message, code)


class ServerError(Error):
    """wildgym's failure, which must never count as a reward. The same call is safe to make again."""


class EpisodeLost(ServerError):
    """wildgym's failure, for good: the episode was given up, expired or died with its server."""


def from_status(code: str, message: str, *, on_episode: bool) -> Error:
    """Classifies a status. An episode's id came from the server, so losing it is not the caller's mistake."""
    if code == "ABORTED" or (code == "NOT_FOUND" and on_episode):
        return EpisodeLost(message, code)
    if code in _CALLERS_MISTAKES:
        return UsageError(message, code)
    return ServerError(message, code)


@functools.cache
def warn_once(text: str) -> None:
    log.warning("wildgym: %s", text)
