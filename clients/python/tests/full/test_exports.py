"""Exports in TRL's SFT and DPO trainers, by the recipes in docs/train.md and docs/trainers.md."""

import json
import math
import subprocess
import sys

import pytest
import torch
from datasets import load_dataset
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer
from trl.chat_template_utils import qwen2_5_chat_template

from full.test_trl import tiny_model
from support import LAMPS, SOLUTION, call, fake_llm, hermes, lamp_policy, reply, unmasked

CPU = {"use_cpu": True, "bf16": False, "gradient_checkpointing": False, "save_strategy": "no", "report_to": "none"}
TWO_STEPS = {"max_steps": 2, "per_device_train_batch_size": 1, "learning_rate": 1e-2, **CPU}


def exported(folder, kind, *rollout):
    run, out = folder / "run.jsonl", folder / "out.jsonl"
    for command in (
        ["rollout", f"--scenarios={LAMPS}", *rollout, f"--out={run}"],
        ["export", kind, run, "--trl", f"--out={out}"],
    ):
        subprocess.run([sys.executable, "-m", "wildgym", *command], check=True)
    return load_dataset("json", data_files=str(out), split="train", cache_dir=str(folder))


def train(trainer):
    before = trainer.model.model.norm.weight.detach().clone()
    assert math.isfinite(trainer.train().training_loss)
    assert not torch.equal(before, trainer.model.model.norm.weight)


@pytest.mark.parametrize("action_format", ["native", "hermes"])
def test_sft_trains_on_the_policys_turns_only(tokenizer, tmp_path, action_format):
    data = exported(tmp_path, "sft", "--policy=oracle", "--history=golden", f"--action-format={action_format}")
    tokenizer.chat_template = qwen2_5_chat_template
    config = SFTConfig(str(tmp_path), max_length=None, assistant_only_loss=True, **TWO_STEPS)
    trainer = SFTTrainer(tiny_model(), config, train_dataset=data, processing_class=tokenizer)
    train(trainer)

    row = trainer.train_dataset[list(data["task"]).index(1)]
    taught = tokenizer.decode(unmasked(row["input_ids"], [label != -100 for label in row["labels"]]))
    written = json.loads(taught.partition("<tool_call>")[2].partition("</tool_call>")[0])
    assert written == {"name": "get_lamp", "arguments": {"lamp": "L2"}}
    assert SOLUTION[3] in taught
    assert not any(words in taught for words in ("L1", "How many", "tool_response"))


def test_dpo_trains_on_the_message_that_made_the_difference(tokenizer, tmp_path):
    asked = []

    def policy(request):  # the second member words its first answer otherwise, and then looks up the wrong lamp
        asked.append(request)
        slips = {6: "Lamp L1 is on now.", 7: reply(call("get_lamp", '{"lamp": "L1"}')), 8: "I do not know."}
        return slips.get(len(asked)) or lamp_policy(request)

    with fake_llm(policy) as url:
        flags = ["--policy=llm", f"--policy-url={url}", "--policy-model=fake", "--group=2", "--concurrency=1"]
        data = exported(tmp_path, "pairs", *flags)
    tokenizer.chat_template = qwen2_5_chat_template
    config = DPOConfig(str(tmp_path), max_length=None, **TWO_STEPS)
    trainer = DPOTrainer(tiny_model(), tiny_model(), config, train_dataset=data, processing_class=tokenizer)
    train(trainer)

    [row] = trainer.train_dataset
    assert tokenizer.decode(row["chosen_ids"]) == hermes("get_lamp", {"lamp": "L2"}) + "<|im_end|>\n"
    assert tokenizer.decode(row["rejected_ids"]) == hermes("get_lamp", {"lamp": "L1"}) + "<|im_end|>\n"
