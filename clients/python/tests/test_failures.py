"""Our failures: retries do nothing twice, and no failure becomes a reward."""

import asyncio
import time

import pytest

import wildgym
from support import LAMPS, SOLUTION, SWITCH, fake_llm, lossy


def every_first_reply():
    seen = set()
    return lambda *request: request not in seen and not seen.add(request)


def test_with_every_reply_lost_once_nothing_happens_twice():
    # A doubled Reset, Fork or Restore would pass the limit of live episodes.
    with wildgym.serve(LAMPS, max_episodes=5) as env, lossy(env, every_first_reply()) as client:
        episode = client.reset()
        episodes = [episode, episode.fork(), client.restore(episode.snapshot()), *client.group(2)]
        for action in SOLUTION:
            episode.step(action)
            assert len(list(client.step_many(dict.fromkeys(episodes[1:], action)))) == 4
        assert [result.reward for result in client.close_many(episodes)] == [1] * 5
        assert all(each.messages == episode.messages and len(each.step_rewards) == 4 for each in episodes)


def test_asyncio_retries_in_the_same_way(env):
    async def play(address):
        async with wildgym.AsyncClient(address) as client, await client.group(2) as (first, second):
            for action in SOLUTION:
                await first.step(action)
                assert [episode async for episode, _ in client.step_many({second: action})] == [second]
        return first.result.reward, second.result.reward

    with lossy(env, every_first_reply()) as relayed:
        assert asyncio.run(play(relayed.address)) == (1, 1)


def test_a_step_that_failed_can_be_played_again_by_the_caller(env):
    lose = every_first_reply()
    with lossy(env, lambda method, request: method == "Step" and lose(request), retry_for=0) as client:
        episode = client.reset()
        for action in SOLUTION:
            with pytest.raises(wildgym.ServerError, match="reply was lost"):
                episode.step(action)
            episode.step(action)
        assert episode.close().reward == 1


def test_an_episode_that_a_dead_user_model_cut_short_has_no_reward():
    reply = ["Hello."]
    with (
        fake_llm(lambda _: reply[0]) as url,
        wildgym.serve(LAMPS, user_url=url, user_model="fake", log_level="off") as env,
        wildgym.Client(env.address, retry_for=0) as client,
        client.group(2, listener="rules") as (cut_short, recovered),
    ):
        list(client.step_many({cut_short: SWITCH, recovered: SWITCH}))
        reply[0] = 401
        for _, error in client.step_many({cut_short: "L1 is on.", recovered: "L1 is on."}):
            assert type(error) is wildgym.ServerError
        reply[0] = "Hello."
        for action in SOLUTION[1:]:
            recovered.step(action)
    assert (cut_short.result.reward, recovered.result.reward) == (None, 1)
    assert "401" in cut_short.result.failure


def test_a_request_that_the_users_model_refuses_is_reported_at_once():
    with (
        fake_llm(lambda _: (400, "unknown field top_z")) as url,
        wildgym.serve(LAMPS, user_url=url, user_model="fake") as env,
        pytest.raises(wildgym.EpisodeLost, match="top_z"),
    ):  # which is never retried
        env.reset()


def test_an_expired_episode_is_lost_and_not_the_callers_mistake():
    with wildgym.serve(LAMPS, idle_timeout="50ms", log_level="off") as env, env.reset() as episode:
        for wait in (0.1, 0.4, 1.6, 6.4):
            time.sleep(wait)
            [(_, outcome)] = env.step_many({episode: SWITCH})
            if episode.done:
                break
    assert isinstance(outcome, wildgym.EpisodeLost)
    assert episode.result.reward is None
    assert "expired" in episode.result.failure


def test_a_server_that_is_gone_is_our_failure_and_is_named():
    with wildgym.serve(LAMPS) as env:
        client = wildgym.Client(env.address, retry_for=0.1)
        episode = client.reset()
        episode.step(SWITCH)
    with pytest.raises(wildgym.ServerError, match=env.address):
        client.reset()
    assert episode.close().reward is None
