"""SkyRL's registry and OpenEnv's server, each driving its adapter."""

import contextlib
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import skyrl_gym
import uvicorn
from omegaconf import OmegaConf
from openenv.core import GenericEnvClient
from skyrl_gym.metrics import aggregate_for_environment

import wildgym
import wildgym.openenv
import wildgym.skyrl
from support import RAW_SOLUTION, SOLUTION, SWITCH, lossy


def skyrl(address, max_turns=10):
    config = OmegaConf.create({"address": address, "client": {"retry_for": 0}})
    made = skyrl_gym.make("wildgym", env_config=config, extras={"extra_info": {"wildgym": {}}, "max_turns": max_turns})
    return made, made.init([{"role": "user", "content": "unused"}])[0]


def test_skyrl_plays_text_episodes_from_many_threads(env):
    def play(_):
        text_env, opening = skyrl(env.address)
        steps = [text_env.step(text) for text in RAW_SOLUTION]
        metrics = text_env.get_metrics()
        text_env.close()
        assert [message["role"] for message in opening] == ["system", "user"]
        assert "switch_on" in opening[0]["content"]
        result = '<tool_response>\n{"id":"L1","lit":true}\n</tool_response>'
        assert steps[0]["observations"] == [{"role": "user", "content": result}]
        assert [(step["reward"], step["done"]) for step in steps] == [(0, False), (0.5, False), (0, False), (0.5, True)]
        return metrics

    with ThreadPoolExecutor(8) as pool:
        assert aggregate_for_environment("wildgym", list(pool.map(play, range(16))))["task_accuracy"] == 1


def test_skyrls_turn_limit_is_a_graded_truncation(env):
    text_env, _ = skyrl(env.address, max_turns=3)
    last = [text_env.step(text) for text in RAW_SOLUTION[:3]][-1]
    assert last["done"]
    assert last["metadata"]["truncated"]
    assert 0 < last["reward"] < 0.5


def test_skyrl_can_take_its_configuration_from_the_row(env):
    info = {"wildgym": '{"action_format": "react"}', "wildgym_config": {"address": env.address}}
    text_env = skyrl_gym.make("wildgym", env_config={}, extras={"extra_info": info})
    text_env.init([])
    step = text_env.step('Action: switch_on\nAction Input: {"lamp": "L1"}')
    assert step["observations"] == [{"role": "user", "content": 'Observation: {"id":"L1","lit":true}'}]


def test_our_failure_raises_in_skyrl(env):
    with lossy(env, lambda method, _: method == "Step") as client, pytest.raises(wildgym.ServerError):
        skyrl(client.address)[0].step(RAW_SOLUTION[0])


@contextlib.contextmanager
def openenv(client, **settings):
    server = uvicorn.Server(uvicorn.Config(wildgym.openenv.create_app(client, **settings), log_level="critical"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            yield lambda: GenericEnvClient(base_url=url).sync()
        finally:
            server.should_exit = True
            thread.join()


def test_openenv_serves_separate_sessions(env):
    with openenv(env, max_steps=9) as connect, connect() as solver, connect() as limited:
        opening = solver.reset(seed=1).observation
        limited.reset(max_steps=1)
        assert opening["messages"][-1] == {"role": "user", "content": "Switch lamp L1 on."}
        assert len(opening["tools"]) == 2
        steps = [solver.step({"content": action} if isinstance(action, str) else action) for action in SOLUTION]
        cut = limited.step(SWITCH)
        assert solver.state()["step_count"] == 4
    assert [(step.reward, step.done) for step in steps] == [(0, False), (0.5, False), (0, False), (0.5, True)]
    assert (steps[-1].observation["truncated"], cut.done, cut.observation["truncated"]) == (False, True, True)


def test_our_failure_raises_in_openenvs_client(env):
    with (
        lossy(env, lambda method, _: method == "Step", retry_for=0) as client,
        openenv(client) as connect,
        connect() as session,
    ):
        session.reset()
        with pytest.raises(RuntimeError, match="reply was lost"):
            session.step(SWITCH)
