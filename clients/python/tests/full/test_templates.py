"""Every chat template that TRL ships: what it renders, the server reads back, and a Trajectory follows it."""

import copy
import json
from pathlib import Path

import pytest
import trl
from transformers import AutoTokenizer

import wildgym
from support import MODEL, RAW_SOLUTION, SOLUTION, unmasked
from wildgym.tokens import Trajectory, action_format

FOLDER = Path(trl.__file__).with_name("chat_templates")
TEMPLATES = {path.stem: path.read_text() for path in sorted(FOLDER.glob("*.jinja")) if "training" not in path.stem}
FORMATS = {
    "qwen3": "hermes",
    "qwen3_5_think": "qwen_xml",
    "qwen3_coder": "qwen_xml",
    "glm4moe": "glm",
    "glm5": "glm",
    "llama3_1": "llama",
    "lfm2_v2": "pythonic",
    "mistral_medium_3_5": "mistral",
    "gemma4": "gemma",
    "gptoss": "harmony",
}
STOPS = ["<|im_end|>", "<|user|>", "<|observation|>", "<|eot_id|>", "</s>", "<turn|>", "<|tool_response>"]
STOPS += [
    "<|call|>",
    "<|return|>",
    "<|eot|>",
    "<\uff5cend▁of▁sentence\uff5c>",
    "<|content_model_end_sampling|>",
    "</assistant>",
]
UNESCAPED = ["lfm2_2_5", "lfm2_2_5_v2", "lfm2_2_5_vl_v2"]  # they cannot write a string that holds a quote
ARGUMENTS = {
    "text": 'São "Paulo", it\'s\nnear',
    "zip": "10001",
    "count": None,
    "price": 2.5,
    "urgent": True,
    "tags": ["a", "b c"],
    "where": {"floor": 3, "wing": "east"},
}


@pytest.fixture(scope="module")
def base():
    """One vocabulary for all, with the templates' marks as the special tokens that they are in their models'."""
    tokenizer = AutoTokenizer.from_pretrained(MODEL, eos_token="</s>")
    marks = ["<|end|>", "<|start|>", "<|channel|>", "<|message|>", "[TOOL_CALLS]", "[ARGS]", "<|tool_call>", '<|"|>']
    tokenizer.add_tokens(STOPS + marks, special_tokens=True)
    return tokenizer


@pytest.fixture(scope="module")
def notes():
    with wildgym.serve(Path(__file__).with_name("notes.yaml")) as client:
        yield client


def using(base, name):
    tokenizer = copy.copy(base)
    tokenizer.chat_template = TEMPLATES[name]
    return tokenizer


def calling(name, arguments, **fields):
    call = {"id": "a1b2c3d4e", "type": "function", "function": {"name": name, "arguments": arguments}}
    return {"role": "assistant", "content": "", "tool_calls": [call], **fields}


def turn(tokenizer, message, tools):
    """What a model of this template samples for a message, up to and including its stop token."""
    asked = [{"role": "user", "content": "wildgym-question"}]
    follows = {"role": "tool", "tool_call_id": "a1b2c3d4e", "content": "?"} if "tool_calls" in message else asked[0]

    def render(messages):
        text = tokenizer.apply_chat_template(messages, tools=tools, tokenize=False, add_generation_prompt=True)
        return text.partition("wildgym-question")[2]

    prompt, whole = render(asked), render([*asked, message, follows])
    start = next((i for i, (a, b) in enumerate(zip(prompt, whole, strict=False)) if a != b), len(prompt))
    if start < len(prompt) and whole[:start].endswith("<|"):  # two marks that begin alike
        start -= 2
    text = whole[start:]
    if prompt.rstrip().endswith("<think>") and "</think>" not in text:  # history leaves the thought out
        text = "</think>" + whole[len(prompt.rstrip().removesuffix("<think>")) :].removeprefix("</think>")
    return text[: min((text.index(stop) + len(stop) for stop in STOPS if stop in text), default=None)]


def test_every_template_that_writes_calls_is_read_back(base, notes):
    tools, read, wrong = notes.reset().tools, [], {}
    draft = 'Maybe <tool_call>{"name": "note", "arguments": {}}</tool_call>?'
    for name in TEMPLATES:
        tokenizer = using(base, name)
        given = ARGUMENTS | {"text": "São Paulo"} if name in UNESCAPED else ARGUMENTS
        for arguments in (given, json.dumps(given))[: 2 if name.startswith("deepseekv3") else 1]:
            try:
                text = turn(tokenizer, calling("note", arguments, reasoning_content=draft, thinking=draft), tools)
            except Exception:  # it takes no calls, or none in this form
                continue
            if "10001" not in text:
                continue
            with notes.reset(action_format=action_format(tokenizer)) as episode:
                episode.step(text)
                events = episode.close(record=True).traces[0]["events"]
            calls = [
                (e["tool"], e["problem"] != "malformed" and json.loads(e["arguments"]))
                for e in events
                if e["kind"] == "call"
            ]
            read.append(name)
            if calls != [("note", given)]:
                wrong[name] = (text, calls)
    print(f"{len(read)} of {len(TEMPLATES)} templates write calls")
    assert not wrong, "\n".join(map(str, wrong.items()))
    assert set(FORMATS) <= set(read)
    assert len(read) >= 75


def play(env, tokenizer, turns, **settings):
    with env.reset(action_format=action_format(tokenizer), **settings) as episode:
        trajectory = Trajectory(tokenizer, episode, max_length=8192)
        for text in turns:
            played = trajectory.add_sampled(tokenizer.encode(text, add_special_tokens=False))
            trajectory.add_messages(episode.step(played).messages)
    return episode, trajectory


@pytest.mark.parametrize("name", FORMATS)
def test_a_trajectory_reads_as_its_template_writes_the_conversation(base, env, name):
    tokenizer, tools = using(base, name), env.reset().tools
    assert action_format(tokenizer) == FORMATS[name]
    messages = [calling("switch_on", {"lamp": "L1"}), {"role": "assistant", "content": SOLUTION[1]}]
    messages += [calling("get_lamp", {"lamp": "L2"}), {"role": "assistant", "content": SOLUTION[3]}]
    turns = [turn(tokenizer, message, tools) for message in messages]
    if name == "gptoss":  # the model ends an answer with a token that history does not keep
        turns[1::2] = [f"<|channel|>final<|message|>{text}<|return|>" for text in SOLUTION[1::2]]
    episode, trajectory = play(env, tokenizer, turns)
    assert episode.result.reward == 1
    assert tokenizer.decode(unmasked(trajectory.completion_ids, trajectory.mask)) == "".join(turns)
    assert episode.format_prompt not in tokenizer.decode(trajectory.prompt_ids)
    rewards = trajectory.token_rewards()
    assert [reward for reward in unmasked([2 * each for each in rewards], trajectory.mask) if reward] == [1, 1]

    # From the end of the first call to the second question, seams included, it is the template's own text.
    opening = [message for message in episode.messages if message["role"] != "assistant"]
    first, result, second = opening[-4:-1]
    result = {**result, "tool_call_id": "a1b2c3d4e"}
    whole = tokenizer.apply_chat_template(
        [first, messages[0], result, messages[1], second], tools=tools, tokenize=False
    )

    def seams(text):
        text = text.replace("<|return|>", "<|end|>")
        after_call = text[: text.index("lit", text.index(first["content"]))].rpartition("L1")[0].rpartition("L1")[2]
        return after_call, text.partition(SOLUTION[1])[2].partition(second["content"])[0]

    assert seams(tokenizer.decode(trajectory.ids)) == seams(whole)


@pytest.mark.parametrize("name", FORMATS)
def test_no_template_raises_on_what_a_policy_writes(base, env, name):
    tokenizer = using(base, name)
    turns = ["<tool_call>{", RAW_SOLUTION[2] * 3, '<tool_call>{"name": "<|end|>"}', "[TOOL_CALLS]"]
    episode, trajectory = play(env, tokenizer, ["</think>" + text for text in turns])
    assert len(episode.step_rewards) == 4
    shown = unmasked(trajectory.completion_ids, [not own for own in trajectory.mask])
    assert tokenizer.decode(shown).count("watts") == 3


def test_glms_stop_token_is_not_doubled_when_the_other_role_follows(base, env):
    tokenizer = using(base, "glm4moe")
    _, trajectory = play(env, tokenizer, ["Which lamp?<|observation|>"])
    assert "<|user|>" not in tokenizer.decode(trajectory.completion_ids)


@pytest.mark.parametrize("name", ["qwen3_thinking_2507", "qwen3_5_think", "deepseek_r1_distill", "glm5"])
def test_a_call_drafted_in_a_thought_that_the_prompt_opened_does_not_run(base, env, name):
    draft = f"I could write {RAW_SOLUTION[0]} but"
    for turns, calls in ([draft], 0), ([f"{draft}</think>{RAW_SOLUTION[2]}", draft], 1):
        episode, _ = play(env, using(base, name), turns)
        assert sum(grade["calls"] for grade in episode.result.grades) == calls
        assert episode.result.reward < 0.05


def test_smollm3_is_offered_tools_by_its_own_template(env):
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM3-3B")
    episode, trajectory = play(env, tokenizer, [f"<think>Hm.</think>{text}<|im_end|>" for text in RAW_SOLUTION])
    opening = tokenizer.decode(trajectory.prompt_ids)
    assert episode.result.reward == 1
    assert "switch_on" in opening
    assert episode.format_prompt not in opening


@pytest.mark.parametrize("name", FORMATS)
def test_golden_history_with_parallel_calls_is_shown_by_every_template(base, travel, name):
    tokenizer = using(base, name)
    with travel.reset(task=1, type_mix={"parallel": 1}, action_format=FORMATS[name]) as episode:
        opening = tokenizer.decode(Trajectory(tokenizer, episode, max_length=32768).prompt_ids)
    results = [message["content"] for message in episode.messages if message["role"] == "tool"]
    assert len(results) > 1
    assert all(result in opening or json.dumps(result, ensure_ascii=False) in opening for result in results)
    assert "\u200b" not in opening
