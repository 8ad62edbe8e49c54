"""The taskset under verifiers' own loader, runtime and model proxy. Its pins clash with OpenEnv's, so it has a venv."""

import asyncio

import verifiers.v1 as vf
from verifiers.v1.configs.cli.eval import EvalConfig
from verifiers.v1.utils.loaders import load_environment

from support import fake_llm, lamp_policy, lossy


def roll(address, answer=lamp_policy, *, agent=None, **taskset):
    async def run(config):
        environment = load_environment(config.env)
        context = vf.ModelContext(client=config.client, model=config.model, sampling=config.sampling)
        async with environment.serving():
            episodes = [await environment.run_episode(task, context) for task in environment.taskset.take(2)]
        return [trace for episode in episodes for trace in episode.traces]

    with fake_llm(answer) as url:
        config = EvalConfig(
            env={"taskset": {"id": "wildgym_verifiers", "address": address, **taskset}, "agent": agent or {}},
            client={"type": "eval", "base_url": url, "api_key_var": "NO_SUCH_KEY"},
            model="fake",
            push=False,
        )
        assert config.env.agent.runtime.type == "subprocess"
        return asyncio.run(run(config))


def test_verifiers_gets_one_unbranched_trace_with_its_reward(env):
    traces = roll(env.address, settings={"seed": 5})
    assert [trace.task.data.settings["seed"] for trace in traces] == [5, 6]
    for trace in traces:
        assert (trace.ok, trace.reward, trace.num_turns, len(trace.branches)) == (True, 1, 4, 1)
        assert trace.metrics["task_accuracy"] == 1
        assert trace.info["step_rewards"] == [0, 0.5, 0, 0.5]


def test_its_turn_limit_is_a_graded_truncation(env):
    for trace in roll(env.address, agent={"max_turns": 3}):
        assert (trace.ok, trace.stop_condition) == (True, "max_turns")
        assert 0.5 < trace.reward < 1


def test_a_failure_on_either_side_is_an_error_and_no_reward(env):
    with lossy(env, lambda method, _: method == "Step") as client:
        traces = roll(client.address, client={"retry_for": 0}) + roll(env.address, lambda _: 401)
    assert [(trace.ok, trace.rewards) for trace in traces] == [(False, {})] * 4
