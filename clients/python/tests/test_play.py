"""wildgym.play, through the real openai client, against imitations of model servers."""

import asyncio
import re

import openai
import pytest

import wildgym
from support import RAW_SOLUTION, SOLUTION, SWITCH, call, fake_llm, lamp_policy, reply


def play(episode, answer, **options):
    async def run(url):
        async with openai.AsyncOpenAI(base_url=url, api_key="none", max_retries=0) as llm:
            return await wildgym.play(episode, llm, model="fake", **options)

    with fake_llm(answer) as url:
        return asyncio.run(run(url))


def then(*first):
    """Gives these replies, and then plays right."""
    replies = iter(first)
    return lambda request: next(replies, None) or lamp_policy(request)


@pytest.mark.parametrize("action_format", ["native", "hermes"])
def test_an_episode_is_played_to_its_reward(env, action_format):
    episode, completions = env.reset(action_format=action_format), []
    assert play(episode, lamp_policy, on_completion=completions.append) == 1
    assert len(completions) == 4
    assert episode.result.turn_rewards == [0, 0.5, 0, 0.5]


def test_many_episodes_are_played_at_once(env):
    async def run(url):
        async with wildgym.AsyncClient(env.address) as client, openai.AsyncOpenAI(base_url=url, api_key="-") as llm:
            return await asyncio.gather(*(wildgym.play(each, llm, model="fake") for each in await client.group(4)))

    with fake_llm(lamp_policy) as url:
        assert asyncio.run(run(url)) == [1] * 4


def test_reasoning_and_signatures_go_back(env):
    signature = {"google": {"thought_signature": "c2ln"}}
    thought = call("switch_on", '{"lamp": "L1"}', extra_content=signature) | {"reasoning_content": "Switch it."}
    requests, answer = [], then(reply(thought))
    assert play(env.reset(), lambda request: requests.append(request) or answer(request)) == 1
    said, result = requests[1]["messages"][-2:]
    assert (said["reasoning_content"], said["tool_calls"][0]["extra_content"]) == ("Switch it.", signature)
    assert said["tool_calls"][0]["id"] == result["tool_call_id"] != ""


@pytest.mark.parametrize(
    ("action_format", "message", "calls"),
    [
        ("hermes", f"I could write {RAW_SOLUTION[0]} but", 0),
        ("native", SWITCH | {"content": "I could write"}, 0),
        ("hermes", f"I will.</think>{RAW_SOLUTION[0]}", 1),
    ],
)
def test_a_call_drafted_in_a_cut_off_reply_does_not_run(env, action_format, message, calls):
    episode = env.reset(action_format=action_format, max_steps=1)
    play(episode, then(reply(message, "length")))
    assert episode.result.grades[0]["calls"] == calls


@pytest.mark.parametrize("broken", [(500, "error parsing tool call: raw='{'"), reply(call("switch on", '{"lamp'))])
def test_a_broken_call_is_the_agents_mistake(env, broken):
    episode, requests, answer = env.reset(), [], then(broken)
    assert 0 < play(episode, lambda request: requests.append(request) or answer(request)) < 1
    assert episode.result.grades[0]["tool_errors"] == 1
    sent = requests[1]["messages"][-2]["tool_calls"][0]["function"]
    assert re.fullmatch(r"\w+", sent["name"])
    assert sent["arguments"].startswith('{"malformed_arguments"')


def test_a_full_context_is_graded_as_it_stands(env):
    full = (400, "This model's maximum context length is 99 tokens.")
    assert play(env.reset(), then(*map(reply, SOLUTION[:2]), full)) == 0.5


@pytest.mark.parametrize(("failure", "words"), [(503, "503"), (reply("", "content_filter"), "content_filter")])
def test_a_failure_of_the_models_server_raises_and_is_no_reward(env, failure, words):
    episode = env.reset()
    with pytest.raises(Exception, match=words):
        play(episode, then(failure))
    assert episode.result.reward is None


def test_golden_history_plays_on_a_server_that_limits_ids_and_parallel_calls(travel):
    def strict(request):
        calls = [message["tool_calls"] for message in request["messages"] if "tool_calls" in message]
        ids = [each["id"] for made in calls for each in made]
        if any(len(made) > 1 for made in calls):
            return 400, "This model only supports single tool-calls at once!"
        if not all(re.fullmatch("[a-zA-Z0-9]{9}", each) for each in ids):
            return 400, "Tool call id was x but must be a-z, A-Z, 0-9, with a length of 9."
        assert ids == [message["tool_call_id"] for message in request["messages"] if message["role"] == "tool"]
        return "Done."

    episode = travel.reset(task=1, type_mix={"parallel": 1})
    assert any(len(message.get("tool_calls", [])) > 1 for message in episode.messages)
    assert play(episode, strict) < 0.5


def test_a_call_left_in_the_text_is_warned_of(env, caplog):
    wildgym._errors.warn_once.cache_clear()
    with env.reset() as episode:
        episode.step(RAW_SOLUTION[0])
    assert "tool parser" in caplog.text
