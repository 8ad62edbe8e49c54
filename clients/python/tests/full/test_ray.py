import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import ray
from ray._private.node import Node
from ray._private.resource_and_label_spec import ResourceAndLabelSpec
from ray.cluster_utils import Cluster

import wildgym
import wildgym.ray
from support import fake_llm


@pytest.fixture(scope="module")
def cluster():
    # A node gives its agent 15 s to start, which is short if it has to compile these first.
    agent = "from ray.dashboard import agent, utils; utils.get_all_modules(utils.DashboardAgentModule)"
    subprocess.run([sys.executable, "-c", agent], check=True)
    with pytest.MonkeyPatch.context() as patch:
        # Ray has no switch for these. Its API server asks cloud metadata addresses where it is, even with
        # the dashboard and usage statistics off, and so can its search for accelerators.
        patch.setattr(Node, "start_api_server", lambda *_, **__: None)
        patch.setattr(ResourceAndLabelSpec, "_get_current_node_accelerator", staticmethod(lambda *_: (None, 0)))
        nodes = Cluster()
        try:
            nodes.add_node(num_cpus=1, node_ip_address="127.0.0.1", include_dashboard=False, no_monitor=True)
            nodes.add_node(num_cpus=1, node_ip_address="127.0.0.1")
            ray.init(address=nodes.address, log_to_driver=False)
            yield
        finally:
            ray.shutdown()
            nodes.shutdown()


def command(*arguments):
    return subprocess.check_output([sys.executable, "-m", "wildgym", *arguments], text=True)


def episodes(paths):
    return sorted(line for path in paths for line in path.read_text().splitlines())


def rollouts():
    """The `wildgym rollout` processes under this one."""
    return [
        child
        for child in psutil.Process().children(recursive=True)
        if child.name() == "wildgym" and "rollout" in child.cmdline()
    ]


def test_a_run_whose_workers_are_killed_holds_the_episodes_of_one_process(cluster, tmp_path):
    answered, waiting, go_on = [], threading.Semaphore(0), threading.Event()

    def policy(request):
        answered.append(request)
        if len(answered) > 12 and not go_on.is_set():  # in the middle of each node's first shard
            waiting.release()
            go_on.wait(120)
        return f"Done, number {request['seed']}."

    with fake_llm(policy) as url, ThreadPoolExecutor(1) as pool:
        flags = {"policy": "llm", "policy_url": url, "policy_model": "fake", "noise": "clean,heavy", "concurrency": 1}
        flags |= {"episodes": 40, "group": 2, "max_steps": 1}
        collecting = pool.submit(wildgym.ray.collect, tmp_path / "run", "pack:travel", shards=4, **flags)
        try:
            assert all(waiting.acquire(timeout=120) for _ in range(2))
            first, second = rollouts()
            assert first.parent().ppid() != second.parent().ppid(), "both shards are on one node"
            for process in (first.parent(), second.parent(), second):  # the first rollout outlives its worker
                process.kill()
        finally:
            go_on.set()
        paths = collecting.result(timeout=300)
        spelled = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
        command("rollout", "--scenarios=pack:travel", f"--out={tmp_path / 'one.jsonl'}", *spelled)

    assert len(episodes(paths)) == 80
    assert episodes(paths) == episodes([tmp_path / "one.jsonl"])
    assert json.loads(command("report", "--json", *paths))["episodes"] == 80


def test_the_same_call_resumes_a_run_and_another_is_refused(cluster, tmp_path):
    def collect(**flags):
        return wildgym.ray.collect(tmp_path, "pack:travel", **{"shards": 3, "policy": "oracle", "episodes": 9} | flags)

    paths = collect()
    whole = episodes(paths)
    paths[0].unlink()
    paths[1].write_bytes(paths[1].read_bytes()[:-100])
    torn = episodes(paths[1:])
    with pytest.raises(wildgym.Error, match="other settings"):
        collect(seed=1)
    with pytest.raises(wildgym.UsageError, match="another number of shards"):
        collect(shards=2)
    assert episodes(tmp_path.iterdir()) == torn
    assert episodes(collect()) == whole


def test_a_bad_flag_comes_back_as_the_commands_error(cluster, tmp_path):
    with pytest.raises(wildgym.Error, match="loud"):
        wildgym.ray.collect(tmp_path, "pack:travel", shards=1, policy="oracle", noise="loud")
    assert not list(tmp_path.iterdir())
