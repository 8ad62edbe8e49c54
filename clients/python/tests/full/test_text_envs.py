"""SkyRL's registry and OpenEnv's server, each driving its adapter."""

import contextlib
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
import skyrl_gym
import uvicorn
from omegaconf import OmegaConf
from openenv.core import GenericEnvClient
from skyrl_gym.metrics import aggregate_for_environment
from trl.chat_template_utils import qwen3_5_think_chat_template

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


@pytest.fixture
def configured(env, tokenizer, monkeypatch):
    """Makes environments as SkyRL's generator does, which has no configuration to give them."""
    monkeypatch.setattr(wildgym.skyrl, "_configured", {})

    def make(custom_template=None, **changes):
        generator = {"batched": False, "max_turns": 10, "max_input_length": 4096, "step_wise_trajectories": False}
        generator |= {"chat_template": SimpleNamespace(name_or_path=custom_template), "chat_template_kwargs": {}}
        cfg = SimpleNamespace(generator=SimpleNamespace(**generator | changes))
        wildgym.skyrl.configure(cfg, tokenizer, address=env.address)
        made = skyrl_gym.make("wildgym", env_config={}, extras={"extra_info": {"wildgym": {}}, "max_turns": 10})
        return made, made.init([])[0]

    return make


@pytest.mark.parametrize("mode", [{"step_wise_trajectories": True}, {"custom_template": "qwen3_without_thinking"}])
def test_where_skyrl_reads_only_the_last_step_that_has_the_episodes_reward(configured, mode):
    text_env, _ = configured(**mode)
    assert [text_env.step(text)["reward"] for text in RAW_SOLUTION] == [0, 0, 0, 1]


def test_an_episode_ends_and_is_paid_before_skyrl_would_stop_it_unannounced(configured, tokenizer):
    def length(history):
        return len(tokenizer.encode(tokenizer.apply_chat_template(history, tokenize=False, add_generation_prompt=True)))

    start, rewards = length(configured()[1]), set()
    for limit in range(start, start + 260, 10):
        text_env, history = configured(max_input_length=limit, step_wise_trajectories=True)
        for text in RAW_SOLUTION:
            assert length(history) <= limit
            step = text_env.step(text)
            history += [{"role": "assistant", "content": text}, *step["observations"]]
            if step["done"]:
                break
        rewards.add(step["reward"])
    assert {0.5, 1} < rewards


def test_skyrls_defaults_are_refused_by_name(configured):
    with pytest.raises(wildgym.UsageError, match="max_input_length is 100"):
        configured(max_input_length=100)
    with pytest.raises(wildgym.UsageError, match="max_turns"):
        configured(max_turns=1)


def test_a_call_drafted_in_a_cut_off_thought_does_not_run_in_skyrl(configured, tokenizer):
    tokenizer.chat_template = qwen3_5_think_chat_template
    assert '"lit":true' not in str(configured()[0].step(f"I could write {RAW_SOLUTION[0]} but"))
    assert '"lit":true' in str(configured()[0].step(f"I will.</think>{RAW_SOLUTION[0]}"))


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


def test_an_openenv_observation_gives_no_answer_away(env):
    with openenv(env) as connect, connect() as session:
        session.reset(task=1)
        steps = [session.step({"content": "It is 60 watts."})]
    assert steps[0].done
    assert not any(secret in str(steps) for secret in ("40", "get_lamp", "L2"))


def test_our_failure_raises_in_openenvs_client(env):
    with (
        lossy(env, lambda method, _: method == "Step", retry_for=0) as client,
        openenv(client) as connect,
        connect() as session,
    ):
        session.reset()
        with pytest.raises(RuntimeError, match="reply was lost"):
            session.step(SWITCH)
