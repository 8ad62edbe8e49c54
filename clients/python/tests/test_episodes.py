"""One episode at a time: what goes in, what comes out, and whose mistake an error is."""

import json
import pickle

import pytest

import wildgym
from support import LAMPS, LOOK, RAW_SOLUTION, SOLUTION, SWITCH, call, solve
from wildgym.v1 import wildgym_pb2 as pb


def test_a_solved_episode_is_a_plain_openai_conversation(env):
    with env.reset() as episode:
        steps = [episode.step(action) for action in SOLUTION]
    assert [step.reward for step in steps] == episode.step_rewards == [0, 0.5, 0, 0.5]
    assert [step.terminated for step in steps] == [False, False, False, True]
    assert episode.result.reward == 1
    assert [tool["function"]["name"] for tool in episode.tools] == ["switch_on", "get_lamp"]

    asked, called, result, answered = episode.messages[-8:-4]
    [made] = called["tool_calls"]
    assert asked == {"role": "user", "content": "Switch lamp L1 on."}
    assert made == {"id": made["id"], "type": "function", "function": SWITCH["tool_calls"][0]["function"]}
    assert result == {"role": "tool", "tool_call_id": made["id"], "content": '{"id":"L1","lit":true}'}
    assert made["id"]
    assert answered == {"role": "assistant", "content": "L1 is on."}


def test_provenance_is_kept_apart_from_the_messages(env):
    with env.reset() as episode:
        solve(episode)
    assert [(turn["move"], turn["voice"]) for turn in episode.user_turns] == [("open", "scripted")] * 2
    assert [set(episode.messages[turn["message"]]) for turn in episode.user_turns] == [{"role", "content"}] * 2


def test_a_grade_has_every_field_and_none_for_an_absent_one(env):
    with env.reset() as episode:
        [grade] = episode.step("No.").grades or episode.close().grades[:1]
    assert list(grade) == list(pb.Grade.DESCRIPTOR.fields_by_name)
    assert (grade["success"], grade["goals"], grade["subgoals"]) == (False, 0, None)
    assert grade["reward"] <= 0.02
    assert {"kind", "detail"} == set(grade["reasons"][0])
    json.dumps(grade)


def test_closing_grades_what_was_done_and_can_be_repeated(env):
    episode = env.reset()
    for action in SOLUTION[:3]:
        episode.step(action)
    result = episode.close(record=True)
    assert 0 < result.closing_reward < 0.5
    assert result.reward == pytest.approx(0.5 + result.closing_reward)
    assert [event["tool"] for event in result.traces[1]["events"] if event["kind"] == "call"] == ["get_lamp"]
    assert episode.close() is result


def test_an_exception_in_the_block_abandons_the_episode(env):
    with pytest.raises(ZeroDivisionError), env.reset() as episode:
        episode.step(1 / 0)
    assert episode.result.reward is None
    assert "abandoned" in episode.result.failure


def test_openai_message_objects_are_actions(env):
    from openai.types.chat import ChatCompletionMessage

    given = [call(**SWITCH["tool_calls"][0]["function"], id="a", type="function"), {"content": "L1 is on."}]
    with env.reset() as episode:
        steps = [episode.step(ChatCompletionMessage(**{"role": "assistant"} | message)) for message in given]
    assert steps[0].messages[0]["tool_call_id"] == "a"
    assert steps[1].grades[0]["success"]


@pytest.mark.parametrize(
    "action",
    [call("switch_on", {"lamp": "L1"}), {"tool_calls": [{"name": "switch_on", "arguments": {"lamp": "L1"}}]}],
)
def test_arguments_may_be_an_object(env, action):
    with env.reset() as episode:
        episode.step(action)
        assert episode.step({"content": [{"type": "text", "text": "L1 is on."}]}).grades[0]["success"]


def deep():
    value = []
    for _ in range(100_000):
        value = [value]
    return value


@pytest.mark.parametrize(
    "action",
    [
        None,
        "",
        {},
        {"role": "assistant", "content": None, "tool_calls": None},
        "half a pair \ud83d and a NUL \0",
        call("get\udc00", '{"lamp": "\ud800"}', id="\udfff"),
        call(None, None),
        call(7, [1, float("nan")], id=3),
        call("get_lamp", {"lamp": deep()}),
        call("get_lamp", {"lamp": 10**5000}),
        {"tool_calls": [None, "text", {"function": "name"}]},
        {"content": {"answer": 1}, "tool_calls": "no list"},
    ],
    ids=range(12),
)
def test_nothing_that_a_policy_writes_raises(env, action):
    with env.reset() as episode:
        assert episode.step(action).messages
    json.dumps(episode.messages, ensure_ascii=False).encode()  # fit for a chat API
    assert episode.result.reward <= 0.02


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: "x" * (40 << 20), "max_action_bytes"),
        (lambda: "\U0001f600" * (10 << 20), "max_action_bytes"),
        (lambda: {"tool_calls": call("get_lamp", "x" * (1 << 19))["tool_calls"] * 80}, "max_action_bytes"),
        (lambda: {"tool_calls": LOOK["tool_calls"] * 2_000_000}, "max_calls_per_step"),
    ],
)
def test_an_action_too_large_to_send_is_a_graded_truncation(env, make, limit):
    with env.reset() as episode:
        episode.step(SWITCH)
        episode.step("L1 is on.")
        step = episode.step(make())
    assert (step.truncated, step.limit, episode.result.reward) == (True, limit, 0.5)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"noize": "heavy"}, "did you mean 'noise'"),
        ({"seed": -1}, "seed=-1"),
        ({"tasks": "four"}, "tasks='four'"),
        ({"weights": {"pth": 1}}, "pth"),
        ({"noise": "loud"}, "loud"),
        ({"scenario": "nowhere"}, "nowhere"),
        ({"user": "live"}, "model"),
    ],
)
def test_a_bad_setting_is_the_callers_mistake(env, settings, words):
    with pytest.raises(wildgym.UsageError, match=words):
        env.reset(**settings)


def test_misuse_of_an_episode_is_the_callers_mistake_and_harms_nothing(env):
    episode = env.reset()
    for wrong in (42, {"name": "switch_on"}, [SWITCH]):
        with pytest.raises(wildgym.UsageError, match="an action is"):
            episode.step(wrong)
    for action in SOLUTION:
        episode.step(action)
    with pytest.raises(wildgym.UsageError, match="ended") as raised:
        episode.step("More?")
    assert pickle.loads(pickle.dumps(raised.value)).code == "FAILED_PRECONDITION"
    assert episode.close().reward == 1
    with pytest.raises(wildgym.UsageError, match="closed"):
        episode.step("More?")


def test_the_settings_type_lists_those_of_the_proto():
    assert list(wildgym.Settings.__annotations__) == list(pb.Settings.DESCRIPTOR.fields_by_name)


def test_an_episodes_settings_start_its_twin(travel):
    with travel.reset(seed=2**64 - 1, noise_mix={"heavy": 1, "slight": None}, task=None) as first:
        assert first.settings["noise"] == "heavy"
        with travel.reset(**first.settings) as twin:
            assert (twin.messages, twin.tools) == (first.messages, first.tools)


@pytest.mark.parametrize(("action_format", "actions"), [("native", SOLUTION), ("hermes", RAW_SOLUTION)])
def test_forks_and_restored_episodes_stand_where_the_original_does(env, action_format, actions):
    with env.reset(action_format=action_format) as episode:
        for action in actions[:3]:
            episode.step(action)
        for copy in (episode.fork(), env.restore(episode.snapshot())):
            assert (copy.messages, copy.step_rewards) == (episode.messages, episode.step_rewards)
            assert copy.user_turns == episode.user_turns
            copy.step(actions[3])
            assert copy.close().reward == 1
        episode.step("It is 60 watts.")
    assert episode.result.reward < 0.8


def test_a_snapshot_can_be_restored_at_another_noise_level(travel):
    episode = travel.reset(seed=1)
    with travel.restore(episode.snapshot(), noise="union") as noisy:
        assert noisy.tools != episode.tools
        assert solve(noisy).reward == 1


def test_raw_text_in_a_first_release_log_restores_as_it_was_played(env):
    """Today's parsers read each of its three actions otherwise."""
    stored = json.loads(LAMPS.with_name("raw-text-v1.json").read_text())
    with env.restore(stored["log"]) as episode:
        assert episode.messages == stored["messages"]
        assert episode.step_rewards == pytest.approx(stored["step_rewards"], abs=0.02)  # such a log holds no grades
