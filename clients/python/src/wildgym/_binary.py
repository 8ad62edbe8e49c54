"""Finds and runs the server binary that the wheel carries."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from wildgym._errors import UsageError


def find() -> str:
    """Gives WILDGYM_BINARY if it is set, else the package's own binary."""
    packaged = Path(__file__).with_name("bin") / ("wildgym.exe" if os.name == "nt" else "wildgym")
    path = os.environ.get("WILDGYM_BINARY") or str(packaged)
    if not (os.path.isfile(path) and os.access(path, os.X_OK)):
        raise UsageError(f"no wildgym binary at {path}: install the package with pip, or set WILDGYM_BINARY")
    return path


def arguments(flags: Mapping[str, object]) -> list[str]:
    """Spells keywords as flags: `user_model="m"` is `--user-model=m`. A list repeats its flag; a dict is JSON."""
    spelled = []
    for name, values in flags.items():
        for value in values if isinstance(values, (list, tuple)) else [values]:
            if value is not None:
                text = json.dumps(value) if isinstance(value, (bool, dict)) else value
                spelled.append(f"--{name.replace('_', '-')}={text}")
    return spelled


def main() -> None:
    """Is the `wildgym` command."""
    try:
        command = [find(), *sys.argv[1:]]
    except UsageError as error:
        sys.exit(f"wildgym: {error}")
    if os.name == "nt":  # where exec would return to the shell at once
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
