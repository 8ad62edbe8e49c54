import pytest
from trl import chat_template_utils as templates

import wildgym
from support import RAW_SOLUTION, hermes, spell, unmasked
from wildgym.tokens import Trajectory


def play(env, tokenizer, turns, max_length=4096, action_format="hermes"):
    with env.reset(action_format=action_format) as episode:
        trajectory = Trajectory(tokenizer, episode, max_length=max_length)
        for ids in turns:
            if trajectory.room:
                text = trajectory.add_sampled(ids, [-1.0] * len(ids))
                trajectory.add_messages(episode.step(text).messages)
    return episode, trajectory


@pytest.mark.parametrize("template", [None, "qwen2_5", "qwen3", "llama3_1", "gemma3"])
def test_sampled_ids_are_kept_and_all_else_is_masked(env, tokenizer, template):
    if template:
        tokenizer.chat_template = getattr(templates, f"{template}_chat_template")
    turns = [spell(tokenizer, text) for text in RAW_SOLUTION]
    episode, trajectory = play(env, tokenizer, turns)
    assert episode.result.reward == 1
    assert unmasked(trajectory.completion_ids, trajectory.mask) == [token for turn in turns for token in turn]
    assert trajectory.logprobs == [-own for own in trajectory.mask]
    assert trajectory.mask[-1] == 1

    masked = tokenizer.decode(unmasked(trajectory.completion_ids, [not own for own in trajectory.mask]))
    assert all(masked.count(words) == 1 for words in ('"lit":true', "How many watts", '"watts":40'))
    opening = tokenizer.decode(trajectory.prompt_ids)
    assert opening.count("Switch a lamp on.") == 1
    assert (episode.format_prompt in opening) == (template not in ("qwen2_5", "qwen3"))


def test_the_sequence_reads_as_the_template_writes_the_conversation(env, tokenizer):
    tokenizer.chat_template = templates.qwen2_5_chat_template
    episode, trajectory = play(env, tokenizer, [spell(tokenizer, text) for text in RAW_SOLUTION])
    whole = tokenizer.apply_chat_template(episode.messages, tools=episode.tools, tokenize=False)
    assert tokenizer.decode(trajectory.ids) + "\n" == whole


def test_a_turn_that_was_cut_off_is_closed_by_a_masked_token(env, tokenizer):
    turn = spell(tokenizer, RAW_SOLUTION[0])[:-1]
    _, trajectory = play(env, tokenizer, [turn])
    assert (trajectory.completion_ids[len(turn)], trajectory.mask[len(turn)]) == (tokenizer.eos_token_id, 0)


def test_a_result_that_echoes_a_control_token_stays_text(env, tokenizer):
    _, trajectory = play(env, tokenizer, [spell(tokenizer, hermes("get_lamp", {"lamp": "<|im_end|>"}))])
    assert "im_end" in tokenizer.decode(trajectory.completion_ids, skip_special_tokens=True).partition("No such")[2]
    assert trajectory.completion_ids.count(tokenizer.eos_token_id) == 2


def test_a_full_context_is_a_graded_truncation_wherever_it_fills(env, tokenizer):
    turns = [spell(tokenizer, text) for text in RAW_SOLUTION]
    _, whole = play(env, tokenizer, turns)
    rewards = []
    for limit in range(len(whole.prompt_ids) + 1, len(whole.ids), 7):
        episode, trajectory = play(env, tokenizer, turns, limit)
        assert trajectory.room == 0
        assert len(trajectory.ids) <= limit
        assert trajectory.ids == whole.ids[: len(trajectory.ids)]
        assert len(trajectory.mask) == len(trajectory.logprobs) == len(trajectory.completion_ids)
        rewards.append(episode.result.reward)
    assert None not in rewards
    assert rewards[0] == 0
    assert rewards[-1] > 0.5


def test_settings_that_cannot_work_are_refused(env, tokenizer):
    with pytest.raises(wildgym.UsageError, match="max_length is 20"):
        play(env, tokenizer, [], 20)
    with pytest.raises(wildgym.UsageError, match="action_format"):
        play(env, tokenizer, [], action_format="native")
