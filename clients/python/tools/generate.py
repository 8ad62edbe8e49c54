"""Writes the protobuf module and its stubs, or with --check fails if they are stale."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
PROTO = PACKAGE.parent.parent / "proto"

# protoc makes its output refuse any runtime older than itself, and trainers pin old ones.
# The rest is only a serialised descriptor, which every runtime since 3.20 can build.
VERSION_CHECK = re.compile(
    r"^from google\.protobuf import runtime_version.*\n|^_runtime_version\.Validate\w+\([^)]*\)\n", re.MULTILINE
)


def main() -> None:
    with tempfile.TemporaryDirectory() as out:
        protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{PROTO}", f"--python_out={out}", f"--pyi_out={out}"]
        subprocess.run([*protoc, "wildgym/v1/wildgym.proto"], check=True)
        for fresh in Path(out).rglob("*_pb2.py*"):
            text = VERSION_CHECK.sub("", fresh.read_text())
            committed = PACKAGE / "src" / fresh.relative_to(out)
            if "--check" not in sys.argv:
                committed.write_text(text)
            elif committed.read_text() != text:
                sys.exit(f"{committed} is stale: run `make py-generate`")


if __name__ == "__main__":
    main()
