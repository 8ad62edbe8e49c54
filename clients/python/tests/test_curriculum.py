import collections
import pickle
import random

import pytest

import wildgym

NOISES = ["clean", "slight", "medium", "heavy", "union"]


def group(start, skill, chance):
    """Passes all below its skill, none above it or under the worst noise, and half of the rest."""
    passes = 1.0 if start["difficulty"] < skill else 0.5 if start["difficulty"] == skill else 0.0
    if start["noise"] == "union":
        passes = 0.0
    return [float(chance.random() < passes) for _ in range(8)]


def train(curriculum, skill, seeds):
    chance, picked, flat = random.Random(1), collections.Counter(), 0
    for seed in seeds:
        start = curriculum.choose(seed)
        rewards = group(start, skill, chance)
        curriculum.observe(start, rewards)
        picked[start["difficulty"]] += 1
        flat += len(set(rewards)) == 1
    return picked, flat / len(seeds)


def test_few_groups_are_flat_and_the_choice_follows_the_policy_as_it_learns():
    curriculum = wildgym.Curriculum(difficulty=[1, 2, 3, 4, 5], noise=NOISES)
    for skill in (1, 2, 3):
        picked, flat = train(curriculum, skill, range(300 * skill, 300 * skill + 300))
        assert picked.most_common(1)[0][0] == skill
        assert flat < 0.3  # picking evenly gives 0.84


def test_values_that_are_equally_good_are_all_played():
    curriculum = wildgym.Curriculum(noise=NOISES)
    picked = collections.Counter()
    for seed in range(500):
        start = curriculum.choose(seed)
        curriculum.observe(start, [0.0, 1.0])
        picked[start["noise"]] += 1
    assert min(picked[noise] for noise in NOISES) > 25


def test_a_copy_chooses_alike():
    curriculum = wildgym.Curriculum(difficulty=[1, 2, 3], noise=NOISES)
    train(curriculum, 2, range(20))
    copy = pickle.loads(pickle.dumps(curriculum))
    assert [copy.choose(seed) for seed in range(50)] == [curriculum.choose(seed) for seed in range(50)]


def test_a_failure_of_ours_says_nothing_about_a_setting():
    curriculum, untouched = wildgym.Curriculum(noise=NOISES), wildgym.Curriculum(noise=NOISES)
    for _ in range(20):
        curriculum.observe({"noise": "heavy"}, [None, 1.0, None])
    assert [curriculum.choose(seed) for seed in range(50)] == [untouched.choose(seed) for seed in range(50)]


def test_a_choice_starts_an_episode():
    curriculum = wildgym.Curriculum(scenario=["pack:clinic", "pack:gym"], difficulty=[1, 2], noise=["heavy"])
    with wildgym.serve("pack:clinic", "pack:gym") as env, env.reset(seed=3, **curriculum.choose(3)) as episode:
        assert curriculum.choose(3).items() <= episode.settings.items()


@pytest.mark.parametrize(
    ("choices", "message"),
    [({"noize": ["heavy"]}, "noise"), ({"noise": "heavy"}, "a list"), ({"difficulty": []}, "a list")],
)
def test_bad_choices_are_refused(choices, message):
    with pytest.raises(wildgym.UsageError, match=message):
        wildgym.Curriculum(**choices)
