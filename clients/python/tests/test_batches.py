"""Many episodes at once: groups, batches, threads, asyncio and worker processes."""

import asyncio
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import wildgym
from support import LAMPS, LOOK, SOLUTION, SWITCH, fake_llm, play_lamps


def test_a_group_starts_alike_and_is_closed_together(travel):
    with travel.group(3, seed=5, noise="union") as group:
        assert len({episode.id for episode in group}) == 3
        assert all((episode.messages, episode.tools) == (group[0].messages, group[0].tools) for episode in group)
        while not group[0].done:
            for action in group[0].solve():
                assert len(list(travel.step_many({group[0]: action, group[1]: action}))) == 2
    assert [episode.result.reward for episode in group] == [1, 1, 0]


def test_a_group_that_cannot_start_whole_leaves_nothing_behind():
    with wildgym.serve(LAMPS, max_episodes=3) as env:
        with pytest.raises(wildgym.ServerError) as raised:
            env.group(4)
        assert raised.value.code == "RESOURCE_EXHAUSTED"
        assert len(env.group(3)) == 3


def test_each_item_of_a_batch_has_its_own_outcome(env):
    good, refused, misspelt, other = env.reset_many([{}, {"noise": "loud"}, {"noize": ""}, {}])
    assert isinstance(refused, wildgym.UsageError)
    assert isinstance(misspelt, wildgym.UsageError)
    outcomes = dict(env.step_many([(good, SWITCH), (other, 42)]))
    assert outcomes[good].messages[0]["role"] == "tool"
    assert isinstance(outcomes[other], wildgym.UsageError)
    with pytest.raises(wildgym.UsageError, match="only once"):
        list(env.step_many([(good, "a"), (good, "b")]))


def test_a_batch_beyond_the_servers_limits_is_split(env):
    with env.group(4100) as group:
        actions = {episode: "x" * (2 << 20) if i < 20 else SWITCH for i, episode in enumerate(group)}
        steps = dict(env.step_many(actions))
    assert [steps[episode].truncated for episode in group] == [True] * 20 + [False] * 4080


def test_a_slow_user_holds_up_no_other_episode():
    may_answer = threading.Event()
    may_answer.set()
    with (
        fake_llm(lambda _: may_answer.wait(30) and "Hello.") as url,
        wildgym.serve(LAMPS, user_url=url, user_model="fake") as env,
        env.group(2, listener="rules") as (slow, quick),
    ):
        slow.step(SWITCH)
        may_answer.clear()
        outcomes = env.step_many({slow: "L1 is on.", quick: LOOK})
        assert next(outcomes)[0] is quick
        assert len(slow.step_rewards) == 1
        may_answer.set()
        assert [(episode, step.reward) for episode, step in outcomes] == [(slow, 0.5)]


def test_threads_share_a_client(env):
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(play_lamps, [env] * 64)) == [1] * 64


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_worker_processes_share_a_client_that_is_in_use(env, method):
    assert play_lamps(env) == 1
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as pool:
        assert list(pool.map(play_lamps, [env] * 4, timeout=60)) == [1] * 4
    assert play_lamps(env) == 1


def test_the_asyncio_client_has_the_same_methods():
    for blocking, awaited in ((wildgym.Client, wildgym.AsyncClient), (wildgym.Episode, wildgym.AsyncEpisode)):
        assert [n for n in dir(blocking) if n[0] != "_"] == [n for n in dir(awaited) if n[0] != "_"]


def test_asyncio_plays_episodes_and_groups_in_one_loop_after_another(env):
    client = wildgym.AsyncClient(env.address)

    async def alone():
        async with await client.reset() as episode:
            await episode.step((await episode.solve())[0])
            copies = [await episode.fork(), await client.restore(await episode.snapshot())]
            for action in SOLUTION[1:]:
                await asyncio.gather(*(each.step(action) for each in [episode, *copies]))
        return [result.reward for result in await client.close_many([episode, *copies])]

    async def together():
        async with client, await client.group(3) as group:
            assert [info["id"] for info in await client.scenarios()] == ["lamps"]
            for action in SOLUTION:
                assert len([step async for _, step in client.step_many(dict.fromkeys(group, action))]) == 3
            with pytest.raises(wildgym.UsageError, match="loud"):
                await client.group(2, noise="loud")
        return [episode.result.reward for episode in group]

    assert asyncio.run(alone()) == asyncio.run(together()) == [1, 1, 1]
