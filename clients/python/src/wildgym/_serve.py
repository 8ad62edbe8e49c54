"""Starts a private server."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import threading
from collections import deque
from typing import IO, Any, cast

from wildgym import _binary
from wildgym._errors import UsageError
from wildgym._sync import Client

_READY = "listening on "

# A server exits when its stdin closes, which the system does if this process dies.
# Holding the pipes here keeps a server up for workers after its client is collected.
_lifelines: set[IO[bytes]] = set()


def _cut_lifelines() -> None:
    """Stops a forked worker from keeping its parent's servers alive."""
    while _lifelines:
        _lifelines.pop().close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_cut_lifelines)


def serve(*scenarios: str | os.PathLike[str], **flags: object) -> Client:
    """Starts a server on a free loopback port, and returns a client of it.

    The server ends when that client is closed, or with this process. `scenarios` are files,
    folders or "pack:NAME"; with none, it has every built-in pack. `flags` are those of
    `wildgym serve`, as in `serve("pack:travel", user_model="my-model")`.
    """
    flags = {"listen": "127.0.0.1:0", "log_level": "warn", **flags, "scenarios": scenarios, "exit_with_stdin": True}
    token = cast("str | None", flags.pop("token", None))
    certificate = cast("str | None", flags.get("tls_cert") or os.environ.get("WILDGYM_TLS_CERT"))
    process = subprocess.Popen(
        [_binary.find(), "serve", *_binary.arguments(flags)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        env=None if token is None else {**os.environ, "WILDGYM_TOKEN": token},  # ps would show a flag
        start_new_session=True,  # Ctrl-C in a notebook interrupts a cell, not the server
    )
    _lifelines.add(cast("IO[bytes]", process.stdin))
    tail: deque[str] = deque(maxlen=20)
    relay = threading.Thread(target=_relay, args=(process.stderr, tail), daemon=True)
    relay.start()
    try:
        with cast("IO[bytes]", process.stdout) as stdout:
            line = stdout.readline().decode(errors="replace")
        if not line.startswith(_READY):
            relay.join(5)
            raise UsageError(f"the server did not start: {''.join(tail).strip() or line or 'it printed nothing'}")
        client = _Owner(line.removeprefix(_READY).strip(), token=token, tls=certificate or False)
    except BaseException:
        _stop(process)
        raise
    client._process = process
    return client


class _Owner(Client):
    """A client that stops its server. A copy of it in another process does not."""

    _process: subprocess.Popen[bytes] | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_process": None}

    def close(self) -> None:
        super().close()
        if self._process and self._process.stdin in _lifelines:
            _stop(self._process)
            self._retry_for = 0  # it will not come back


def _relay(stderr: IO[bytes], tail: deque[str]) -> None:
    """Passes the server's log on through sys.stderr, which a notebook shows."""
    with stderr:
        for line in stderr:
            tail.append(line.decode(errors="replace"))
            with contextlib.suppress(OSError, ValueError, AttributeError):
                sys.stderr.write(tail[-1])


def _stop(process: subprocess.Popen[bytes]) -> None:
    stdin = cast("IO[bytes]", process.stdin)
    _lifelines.discard(stdin)
    stdin.close()
    try:
        process.wait(5)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
