"""Several servers as one. WILDGYM_FLEET_EPISODES sets the size of the run that loses a server."""

import asyncio
import contextlib
import itertools
import os
import random
from collections import Counter

import pytest

import wildgym
from support import LAMPS, SOLUTION, SWITCH, fake_llm

EPISODES = int(os.environ.get("WILDGYM_FLEET_EPISODES", "48"))


@contextlib.contextmanager
def servers(count, *scenarios, **flags):
    with contextlib.ExitStack() as stack:
        started = [stack.enter_context(wildgym.serve(*scenarios, log_level="off", **flags)) for _ in range(count)]
        yield {server.address: server for server in started}


def kill(server):
    server._process.kill()
    server._process.wait()


def address_of(episode):
    return episode._home.address


def play_all(client, after_round=lambda *_: None):
    """Plays groups of four in step, by the oracle with seeded slips, and returns all that each episode showed."""
    starts = [{"seed": n // 4, "noise": "slight", "fault_rate": 0.1} for n in range(EPISODES)]
    episodes = client.reset_many(starts)
    plans = {episode: [] for episode in episodes}
    slips = {episode: random.Random(n) for n, episode in enumerate(episodes)}

    def act(episode):
        plans[episode] = plans[episode] or episode.solve()
        return "Done." if slips[episode].random() < 0.05 else plans[episode].pop(0)

    for number in itertools.count():
        running = [episode for episode in episodes if not episode.done]
        if not running:
            break
        actions = {episode: act(episode) for episode in running}
        after_round(number, episodes)
        for episode, step in client.step_many(actions):
            assert isinstance(step, wildgym.Step), step
            if step.grades:
                plans[episode] = []
    results = client.close_many(episodes, record=True)
    played = zip(episodes, results, strict=True)
    return [(e.messages, e.user_turns, r.reward, r.step_rewards, r.grades, r.traces) for e, r in played]


def test_episodes_whose_server_is_killed_end_equal_to_their_twins():
    with servers(3, "pack:travel", offer_solve=True) as fleet, wildgym.Client(list(fleet)) as client:
        calm = play_all(client)
        moved = []

        def kill_the_busiest(number, episodes):
            if number == 5:
                [(busiest, count)] = Counter(map(address_of, episodes)).most_common(1)
                moved.append(count)
                kill(fleet[busiest])

        assert play_all(client, kill_the_busiest) == calm
    print(f"{moved[0]} of {EPISODES} episodes moved")
    assert moved[0] >= EPISODES / 3
    assert None not in (twin[2] for twin in calm)
    assert len({twin[2] for twin in calm}) > 3


def test_groups_stay_together_and_load_spreads():
    with servers(3, LAMPS) as fleet, wildgym.Client(",".join(fleet)) as client:
        groups = [client.group(2, seed=seed) for seed in range(150)]
        with wildgym.Client(reversed(fleet)) as other:  # as in another process
            for seed, group in enumerate(groups):
                group.append(other.reset(seed=seed, voice_seed=9))
        assert all(len(set(map(address_of, group))) == 1 for group in groups)
        load = Counter(address_of(group[0]) for group in groups)
        assert len(load) == 3
        assert min(load.values()) >= 20  # five standard deviations under a third

        kill(fleet[address_of(groups[0][0])])
        first = groups[0][:2]
        assert all(isinstance(step, wildgym.Step) for _, step in client.step_many(dict.fromkeys(first, SWITCH)))
        assert address_of(first[0]) == address_of(first[1])
        assert all(isinstance(e, wildgym.Episode) for e in client.reset_many({"seed": seed} for seed in range(20)))


def test_a_live_users_words_and_forks_survive_two_deaths():
    lines = itertools.count()

    def speak(request):  # never the same line twice
        question = "How many watts is lamp L2?" if "watts" in str(request) else "Switch lamp L1 on."
        return question + " Thanks" + "!" * (next(lines) + 1)

    async def play(fleet):
        async with wildgym.AsyncClient(fleet) as client:
            episode = await client.reset(listener="rules", read_back="off")
            await episode.step(SOLUTION[0])
            kill(fleet[address_of(episode)])
            await episode.step(SOLUTION[1])
            await episode.step(SOLUTION[2])
            episodes = [episode, await episode.fork()]
            kill(fleet[address_of(episode)])
            for each in episodes:
                await each.step(SOLUTION[3])
                assert (await client.restore(await each.snapshot())).messages == each.messages
            assert "Thanks!" in str(episode.messages)
            return [result.reward for result in await client.close_many(episodes)]

    with fake_llm(speak) as url, servers(3, LAMPS, user_url=url, user_model="fake") as fleet:
        assert asyncio.run(play(fleet)) == [1, 1]


def test_a_full_server_passes_new_episodes_on():
    with servers(2, LAMPS, max_episodes=2) as fleet, wildgym.Client(fleet) as client:
        assert len({address_of(client.reset()) for _ in range(4)}) == 2


def test_an_episode_that_no_server_can_take_has_no_reward():
    with servers(1, LAMPS) as one, servers(1, LAMPS) as two, wildgym.Client([*one, *two], retry_for=0.2) as client:
        episode = client.reset()
        for server in (one | two).values():
            kill(server)
        with pytest.raises(wildgym.ServerError):
            episode.step(SWITCH)
        assert episode.close().reward is None
