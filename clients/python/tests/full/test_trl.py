import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from transformers import AutoConfig, AutoModelForCausalLM
from trl import GRPOConfig, GRPOTrainer

import wildgym
import wildgym.trl
from support import LAMPS, MODEL, RAW_SOLUTION, ROOT, fake_llm, spell, unmasked


class Watched(GRPOTrainer):
    """Keeps each batch as it goes to the loss."""

    def _generate_and_score_completions(self, inputs):
        self.batches = [*getattr(self, "batches", []), super()._generate_and_score_completions(inputs)]
        return self.batches[-1]


def trainer_of(model, tokenizer, client, out, start, **config):
    config = GRPOConfig(
        str(out),
        num_generations=4,
        per_device_train_batch_size=4,
        use_cpu=True,
        bf16=False,
        gradient_checkpointing=False,
        save_strategy="no",
        logging_steps=1,
        report_to="none",
        **config,
    )
    return Watched(
        model,
        wildgym.trl.reward,
        config,
        wildgym.trl.dataset(start | {"seed": seed} for seed in range(4)),
        processing_class=tokenizer,
        rollout_func=wildgym.trl.Rollout(client, max_length=2048),
    )


def tiny_model():
    """SmolLM2 in miniature, with random weights, for tests of what does not depend on them."""
    sizes = {"hidden_size": 18, "head_dim": 2, "intermediate_size": 8, "num_hidden_layers": 1}
    config = AutoConfig.from_pretrained(MODEL, dtype="float32", **sizes)
    return AutoModelForCausalLM.from_config(config)


def test_grpo_trains_a_real_model_on_exactly_the_tokens_that_it_sampled(tokenizer, tmp_path):
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype="float32")
    before = model.model.norm.weight.detach().clone()
    generate, turns = model.generate, []

    def watch(input_ids, attention_mask, **options):
        output = generate(input_ids=input_ids, attention_mask=attention_mask, **options)
        for context, mask, row in zip(input_ids, attention_mask, output[:, input_ids.shape[1] :].tolist(), strict=True):
            end = row.index(tokenizer.eos_token_id) + 1 if tokenizer.eos_token_id in row else len(row)
            turns.append((unmasked(context, mask), row[:end]))
        return output

    model.generate = watch
    with wildgym.serve(Path(__file__).with_name("colours.yaml")) as env:
        options = {"max_steps": 2, "max_completion_length": 12, "learning_rate": 1e-5}
        trainer = trainer_of(model, tokenizer, env, tmp_path, {"max_steps": 3}, **options)
        trainer.train()

    # Each run of unmasked tokens, with all that stands before it, is one call of generate.
    trained = []
    for batch in trainer.batches:
        for row in range(4):
            ids = unmasked(batch["prompt_ids"][row], batch["prompt_mask"][row])
            mask = [0] * len(ids) + unmasked(batch["tool_mask"][row], batch["completion_mask"][row]) + [0]
            ids += unmasked(batch["completion_ids"][row], batch["completion_mask"][row])
            edges = [i for i in range(1, len(mask)) if mask[i] != mask[i - 1]]
            assert len(edges) >= 4, "the episode has one turn only"
            trained += [(ids[:begin], ids[begin:end]) for begin, end in zip(edges[::2], edges[1::2], strict=True)]
    assert sorted(trained) == sorted(turns)
    assert trainer.state.global_step == 2
    assert any(batch["advantages"].any() for batch in trainer.batches)
    assert not torch.equal(before, model.model.norm.weight)


def script(trainer, tokenizer, members, on_round=lambda _: None):
    """Stands in for vLLM: each member says its own lines, and stays in the batch while it has some."""
    rounds = iter(range(100))

    def generate(contexts, *_):
        on_round(number := next(rounds))
        ids = [spell(tokenizer, lines[number]) for lines in members if number < len(lines)]
        assert len(ids) == len(contexts)
        return ids, [[-0.5] * len(turn) for turn in ids], None

    trainer._generate_single_turn = generate


def test_an_episode_that_fails_on_our_side_stays_out_of_its_groups_baseline(tokenizer, tmp_path):
    # The user's model is down in the first round, when only the third member needs it.
    members = [RAW_SOLUTION, RAW_SOLUTION, ["Which lamp do you mean?"], [RAW_SOLUTION[2], "No.", "No."]]
    rounds = []
    with (
        fake_llm(lambda _: 401 if rounds == [0] else "Hello.") as url,
        wildgym.serve(LAMPS, user_url=url, user_model="fake", log_level="off") as env,
    ):
        client = wildgym.Client(env.address, retry_for=0)
        start = {"listener": "rules", "max_task_steps": 2}
        trainer = trainer_of(tiny_model(), tokenizer, client, tmp_path, start, max_steps=1, scale_rewards="none")
        script(trainer, tokenizer, members, on_round=rounds.append)
        trainer.train()
    [batch] = trainer.batches
    assert batch["advantages"].tolist() == pytest.approx([1 / 3, 1 / 3, 0, -2 / 3], abs=0.02)
    assert not (batch["tool_mask"] * batch["completion_mask"])[2].any()
    assert trainer.state.log_history[0]["wildgym/failed"] == 0.25


def test_a_curriculum_fills_in_a_row_and_observes_its_group(env, tokenizer, tmp_path):
    observed = []
    curriculum = wildgym.Curriculum(noise=["slight"], max_steps=[9])
    curriculum.observe = lambda start, rewards: observed.append((start, rewards))
    trainer = trainer_of(tiny_model(), tokenizer, env, tmp_path, {"noise": "clean"}, max_steps=1)
    trainer.rollout_func = wildgym.trl.Rollout(env, max_length=2048, curriculum=curriculum)
    script(trainer, tokenizer, [RAW_SOLUTION] * 3 + [["No."] * 2])
    trainer.train()
    [(start, rewards)] = observed
    assert (start["noise"], start["max_steps"]) == ("clean", 9)
    assert rewards == pytest.approx([1, 1, 1, 0.02])


def test_training_stops_when_every_episode_fails(tokenizer, tmp_path):
    with wildgym.serve(LAMPS) as env:
        trainer = trainer_of(tiny_model(), tokenizer, env, tmp_path, {}, max_steps=1)
        script(trainer, tokenizer, [RAW_SOLUTION] * 4, on_round=lambda number: number and env.close())
        with pytest.raises(wildgym.ServerError, match="every episode"):
            trainer.train()


def test_vllms_logprobs_line_up_with_the_mask(env, tokenizer, tmp_path):
    trainer = trainer_of(tiny_model(), tokenizer, env, tmp_path, {})
    script(trainer, tokenizer, [RAW_SOLUTION])
    trainer.use_vllm = True
    output = trainer.rollout_func(trainer.train_dataset[:1]["prompt"], trainer)
    assert output["logprobs"] == [[-0.5 * own for own in output["env_mask"][0]]]


@pytest.mark.parametrize("sampling", [{"top_k": 20}, {"top_p": 0.9}, {"generation_kwargs": {"min_p": 0.1}}])
def test_sampling_that_would_bias_vllms_gradients_is_refused(env, tokenizer, tmp_path, sampling):
    trainer = trainer_of(tiny_model(), tokenizer, env, tmp_path, {}, **sampling)
    trainer.use_vllm = True
    with pytest.raises(wildgym.UsageError, match="bias"):
        trainer.rollout_func(trainer.train_dataset[:1]["prompt"], trainer)


def test_a_bad_setting_is_refused_when_the_dataset_is_made():
    with pytest.raises(wildgym.UsageError, match="noize"):
        wildgym.trl.dataset([{"noize": "heavy"}])


@pytest.fixture
def saved_model(tokenizer, tmp_path):
    for part in (tiny_model(), tokenizer):
        part.save_pretrained(tmp_path / "model")
    return tmp_path / "model"


def example(name, *arguments):
    return subprocess.check_output([sys.executable, ROOT / "examples" / name, *arguments], text=True, timeout=900)


def test_the_grpo_example_trains_and_saves(saved_model, tmp_path):
    flags = [f"--model={saved_model}", "--max_completion_length=8", "--save_strategy=no"]
    assert "wildgym/task_accuracy" in example("grpo.py", f"--scenarios={LAMPS}", f"--output_dir={tmp_path}", *flags)
    assert (tmp_path / "model.safetensors").exists()


def test_the_rottuning_example_trains_on_one_set_of_dialogues_at_five_levels(saved_model, tmp_path):
    example("rottuning.py", f"--model={saved_model}", f"--out={tmp_path / 'out'}", "--episodes=5", "--tasks=1")
    rows = [json.loads(line) for line in (tmp_path / "out/sft.jsonl").read_text().splitlines()]
    assert sorted(row["noise"] for row in rows) == ["clean", "heavy", "medium", "slight", "union"]
    before, after = (AutoModelForCausalLM.from_pretrained(folder) for folder in (saved_model, tmp_path / "out"))
    assert not torch.equal(before.model.norm.weight, after.model.norm.weight)
