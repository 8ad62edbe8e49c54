"""Both ways of installing, each into a fresh venv and used from outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from support import ROOT

UV = os.environ.get("UV", "uv")
OUTSIDE = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "WILDGYM_BINARY")}


def run(*command, cwd, **variables):
    return subprocess.check_output(command, cwd=cwd, env=OUTSIDE | variables, text=True, timeout=900)


def plays(folder):
    """Checks the command and the quickstart, with only the venv on the PATH: no Go, and no checkout."""
    shutil.copy(ROOT / "examples/quickstart.py", folder)
    path = str(folder / "venv/bin")
    assert "\nreward: " in run("python", "quickstart.py", cwd=folder, PATH=path)
    run(
        "wildgym",
        "rollout",
        "--scenarios=pack:travel",
        "--policy=oracle",
        "--episodes=2",
        "--out=r",
        cwd=folder,
        PATH=path,
    )
    assert len((folder / "r").read_text().splitlines()) == 2


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    out = tmp_path_factory.mktemp("dist")
    run(UV, "build", "--quiet", "--wheel", "--python", sys.executable, "--out-dir", out, "clients/python", cwd=ROOT)
    [built] = out.glob("*.whl")
    return built


def test_the_wheel_plays_an_episode_with_only_grpcio_and_protobuf(wheel, tmp_path):
    assert "-py3-none-" in wheel.name
    assert not wheel.name.endswith("-any.whl")
    run(UV, "venv", "--quiet", "--python", sys.executable, "venv", cwd=tmp_path)
    run(UV, "pip", "install", "--quiet", "--python=venv", wheel, cwd=tmp_path)
    installed = {
        line.partition("=")[0].split()[0]
        for line in run(UV, "pip", "freeze", "--python=venv", cwd=tmp_path).splitlines()
    }
    assert installed - {"typing-extensions"} == {"wildgym", "grpcio", "protobuf"}  # grpcio needs the first
    assert list(tmp_path.glob("venv/lib/*/site-packages/wildgym/py.typed"))
    plays(tmp_path)


def test_pip_installs_from_git(tmp_path):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run("venv/bin/pip", "install", "--quiet", f"git+{ROOT.as_uri()}#subdirectory=clients/python", cwd=tmp_path)
    plays(tmp_path)


def test_the_client_passes_its_tests_on_the_oldest_grpcio_and_protobuf(wheel, tmp_path):
    run(UV, "venv", "--quiet", "--python", sys.executable, "venv", cwd=tmp_path)
    install = [UV, "pip", "install", "--quiet", "--python=venv", "--only-binary=:all:"]
    run(*install, "--resolution=lowest-direct", "--requirements", ROOT / "clients/python/pyproject.toml", cwd=tmp_path)
    run(*install, wheel, "pytest", cwd=tmp_path)
    tests = [ROOT / f"clients/python/tests/test_{name}.py" for name in ("episodes", "batches", "failures")]
    run("venv/bin/pytest", "-q", "-p", "no:cacheprovider", "-k", "not openai_message", *tests, cwd=tmp_path)
