"""The private server, access to a server, and the examples that need no model."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time

import pytest

import wildgym
from support import LAMPS, ROOT, fake_llm, is_running, play_lamps


def run(*arguments, **variables):
    return subprocess.check_output([sys.executable, *arguments], text=True, env=os.environ | variables, timeout=120)


def test_a_server_that_cannot_start_says_why(tmp_path):
    with pytest.raises(wildgym.UsageError, match=r"missing\.yaml"):
        wildgym.serve(tmp_path / "missing.yaml")
    with pytest.raises(wildgym.UsageError, match="unknown flag: --user-modle"):
        wildgym.serve(user_modle="m")


PARENT = """
import os, sys, wildgym
env = wildgym.serve(sys.argv[1])
if os.fork():
    print(env._process.pid, flush=True)
sys.stdin.read()
"""


def test_a_server_dies_with_its_parent_even_if_a_forked_worker_lives():
    with subprocess.Popen(
        [sys.executable, "-c", PARENT, LAMPS], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        server = int(parent.stdout.readline())
        assert is_running(server)
        parent.send_signal(signal.SIGKILL)
        deadline = time.monotonic() + 30
        while is_running(server) and time.monotonic() < deadline:
            time.sleep(0.01)
        assert not is_running(server)


def test_a_token_is_sent_and_a_wrong_one_is_the_callers_mistake(monkeypatch):
    with wildgym.serve(LAMPS, token="sesame") as env:
        assert play_lamps(env) == 1
        with pytest.raises(wildgym.UsageError) as raised:
            wildgym.Client(env.address, token="barley").group(1)
        assert raised.value.code == "UNAUTHENTICATED"
        monkeypatch.setenv("WILDGYM_TOKEN", "sesame\n")
        assert play_lamps(wildgym.Client(env.address)) == 1


def test_tls_trusts_only_the_given_certificate(tmp_path):
    goroot = subprocess.check_output(["go", "env", "GOROOT"], text=True).strip()
    shutil.copy(f"{goroot}/src/crypto/tls/generate_cert.go", tmp_path)
    subprocess.run(["go", "run", "generate_cert.go", "-host=127.0.0.1", "-ca"], cwd=tmp_path, check=True)
    with wildgym.serve(LAMPS, tls_cert=tmp_path / "cert.pem", tls_key=tmp_path / "key.pem") as env:
        assert play_lamps(wildgym.Client(env.address, tls=tmp_path / "cert.pem")) == 1
        for tls in (True, False):
            with pytest.raises(wildgym.ServerError):
                wildgym.Client(env.address, tls=tls, retry_for=0).reset()


def test_the_readme_shows_the_quickstart():
    shown = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    assert shown == (ROOT / "examples/quickstart.py").read_text()


def test_the_quickstart_plays_a_pack():
    assert re.search(r".\nreward: 0\.\d+\n$", run(ROOT / "examples/quickstart.py"))


def test_the_quickstart_plays_wildtoolbench():
    if not (data := os.environ.get("WILDGYM_PUBLIC_DATA")):
        pytest.skip("WILDGYM_PUBLIC_DATA is not set")
    assert re.search(
        r".\nreward: \d\.\d+\n$", run(ROOT / "examples/quickstart.py", f"{data}/wildtoolbench/sample.jsonl")
    )


def test_the_demo_explains_a_success_and_a_failure():
    shown = run(ROOT / "examples/demo.py")
    oracle, careless = map(float, re.findall(r"Episode reward: ([\d.]+\d)", shown))
    assert oracle == 1
    assert 0.4 < careless < 0.8
    assert "wrong_tool" in shown
    assert "set WILDGYM_USER_MODEL" in shown


def test_the_readme_quotes_the_demo():
    quoted = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    printed = iter(run(ROOT / "examples/demo.py").splitlines())
    for line in quoted.splitlines():  # `in` uses the iterator up, so the lines must come in order
        assert line in printed, "the demo has changed: copy its careless agent's lines from `make demo` to the README"


def test_the_demo_uses_a_configured_model():
    requests = []
    with fake_llm(lambda request: requests.append(request) or "") as url:
        shown = run(ROOT / "examples/demo.py", WILDGYM_USER_MODEL="fake", OPENAI_BASE_URL=url)
    assert {request["model"] for request in requests} == {"fake"}
    assert "played by fake" in shown
