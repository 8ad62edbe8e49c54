import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import wildgym
from support import SOLUTION, SWITCH, lossy
from wildgym.gymnasium import Env


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes(travel):
    check_env(gymnasium.make("Wildgym-v0", client=travel, noise="union").unwrapped)


def test_an_episode_terminates_and_a_step_limit_truncates(env):
    gym = Env(env)
    gym.reset()
    assert [gym.step(action)[1:4] for action in SOLUTION][-2:] == [(0, False, False), (0.5, True, False)]
    gym.reset(options={"max_steps": 1})
    observation, _, terminated, truncated, info = gym.step(SWITCH)
    assert (terminated, truncated, info["limit"]) == (False, True, "max_steps")
    assert observation["messages"][-1]["role"] == "tool"


def test_a_seed_gives_the_clients_episode_and_fixes_those_after_it(travel):
    with Env() as own, Env(travel) as shared:
        first = own.reset(seed=3)
        assert first == shared.reset(seed=3)
        assert first[0]["messages"] == travel.reset(seed=3).messages
        assert first != own.reset() == shared.reset()


def test_a_vector_of_environments_steps_and_resets_itself(env):
    vector = gymnasium.make_vec("Wildgym-v0", 2, vectorization_mode="sync", client=env)
    vector.reset(seed=0)
    rewards = [vector.step((action, "No."))[1] for action in SOLUTION]
    assert list(sum(rewards)) == pytest.approx([1, 0], abs=0.05)


def test_our_failure_raises(env):
    with lossy(env, lambda method, _: method == "Step", retry_for=0) as client, Env(client) as gym:
        gym.reset()
        with pytest.raises(wildgym.ServerError):
            gym.step(SWITCH)
