"""Ray: `wildgym rollout` across a cluster."""

from __future__ import annotations

import fcntl
import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import ray

from wildgym import _binary
from wildgym._errors import Error, UsageError, log

__all__ = ["collect"]


def collect(
    out: str | os.PathLike[str], *scenarios: str | os.PathLike[str], shards: int, **flags: object
) -> list[Path]:
    """Plays a run as `shards` Ray tasks, and returns its files, which it writes to the folder `out` on this machine.

    `scenarios` and `flags` are those of `wildgym rollout`, as in `policy="llm", episodes=10_000`. Each task
    starts a server on its own node. A shard whose worker dies is played again, and the same call resumes a run.
    """
    if not ray.is_initialized():
        raise UsageError("call ray.init() first")
    if shards < 1 or flags.keys() & {"shard", "server"}:
        raise UsageError("collect needs at least 1 shard, and sets --shard and --server itself")
    paths = [Path(out, f"shard-{index:05}-of-{shards:05}.jsonl") for index in range(shards)]
    Path(out).mkdir(parents=True, exist_ok=True)
    if others := sorted(set(Path(out).glob("shard-*.jsonl")) - set(paths)):
        raise UsageError(f"{others[0]} is from a run with another number of shards: resume with that, or move it")

    arguments = _binary.arguments({**flags, "scenarios": scenarios})
    begun = {index for index, path in enumerate(paths) if path.exists()}
    # Those begun go first: if they belong to another run, nothing may be written beside them.
    for indices in (begun, set(range(shards)) - begun):
        _play({paths[index]: [*arguments, f"--shard={index}/{shards}"] for index in sorted(indices)})
    return [path for path in paths if path.exists()]


def _play(shards: dict[Path, list[str]]) -> None:
    """Only this process writes to the run's folder, a whole shard at a time, so no episode can be doubled."""
    task = ray.remote(num_cpus=1, max_retries=5, retry_exceptions=[ChildProcessError], scheduling_strategy="SPREAD")(
        _rollout
    )
    running = {
        task.remote(uuid.uuid4().hex, arguments, path.read_bytes() if path.exists() else b""): path
        for path, arguments in shards.items()
    }
    try:
        while running:
            [ready], _ = ray.wait(list(running), num_returns=1)
            path = running.pop(ready)
            lines, failure = ray.get(ready)
            if lines:
                _replace(path, lines)
            if failure:
                raise Error(f"{path.name}: {failure}")
            log.info("wildgym: wrote %s; %d shards are left", path, len(running))
    finally:
        for unfinished in running:
            ray.cancel(unfinished)


def _replace(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


def _rollout(key: str, arguments: list[str], stored: bytes) -> tuple[bytes, str]:
    """Plays a shard in a scratch folder, which a retry on the same node resumes. Returns its lines and any error."""
    scratch = Path(tempfile.gettempdir(), f"wildgym-{key}")
    scratch.mkdir(mode=0o700, exist_ok=True)
    run = scratch / "run.jsonl"
    with (scratch / "lock").open("w") as lock:
        # The child inherits the lock, so a retry waits for one that outlived its worker.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not run.exists():
            _replace(run, stored)
        command = [_binary.find(), "rollout", *arguments, f"--out={run}"]
        ended = subprocess.run(command, capture_output=True, errors="replace", pass_fds=[lock.fileno()])
        if ended.returncode < 0:
            raise ChildProcessError(f"wildgym rollout was killed by signal {-ended.returncode}")
        lines = run.read_bytes() if run.exists() else b""
    shutil.rmtree(scratch, ignore_errors=True)
    cause = ended.stderr.rpartition("wildgym: ")[2].strip()[-2000:].replace(f"{run}:", "line ")
    return lines, (cause or f"exit status {ended.returncode}") if ended.returncode else ""
