"""The build hook that compiles the server into the wheel."""

from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The binary is static, so on Linux it fits any libc. Go needs macOS 12.
PLATFORMS = {
    "linux/amd64": "manylinux_2_17_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux_2_17_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
}


class ServerHook(BuildHookInterface):  # type: ignore[type-arg]
    """Builds cmd/wildgym for GOOS and GOARCH, and tags the wheel to match."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).resolve().parent.parent
        if not (checkout / "cmd" / "wildgym").is_dir():
            raise SystemExit(f"wildgym: no Go source in {checkout}: build the wheel from a whole checkout")
        if shutil.which("go") is None:
            raise SystemExit("wildgym: building the wheel needs Go on the PATH (a built wheel does not)")
        target = "/".join(subprocess.check_output(["go", "env", "GOOS", "GOARCH"], cwd=checkout, text=True).split())
        if target not in PLATFORMS:
            raise SystemExit(f"wildgym: no wheel for {target}; there are wheels for {', '.join(PLATFORMS)}")

        name = "wildgym.exe" if target.startswith("windows") else "wildgym"
        if version == "editable":
            binary = Path(self.root, "src", "wildgym", "bin", name)
        else:
            self.scratch = tempfile.TemporaryDirectory()  # removed when the build ends
            binary = Path(self.scratch.name, name)
            build_data["force_include"][str(binary)] = f"wildgym/bin/{name}"
        subprocess.run(
            ["go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", binary, "./cmd/wildgym"],
            cwd=checkout,
            env={**os.environ, "CGO_ENABLED": "0"},
            check=True,
        )
        build_data.update(pure_python=False, tag=f"py3-none-{PLATFORMS[target]}")
