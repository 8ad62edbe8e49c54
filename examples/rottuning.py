"""RoTTuning (Ye et al., 2024): LoRA on the same trajectories at five noise levels, evaluated before and after.

The defaults show the steps on a CPU, and are too small to teach a model much.
"""

import argparse
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

import torch
from datasets import load_dataset
from peft import LoraConfig
from transformers import AutoModelForCausalLM, AutoTokenizer
from trl import SFTConfig, SFTTrainer
from trl.chat_template_utils import qwen2_5_chat_template

import wildgym
from wildgym.tokens import Trajectory, action_format

LEVELS = ["clean", "slight", "medium", "heavy", "union"]


def collect(options: argparse.Namespace) -> Any:
    """Plays the oracle on the training split, and exports each trajectory at every level."""
    run, sft = options.out / "oracle.jsonl", options.out / "sft.jsonl"
    play = ["rollout", "--policy=oracle", f"--episodes={options.episodes}", f"--tasks={options.tasks}", f"--out={run}"]
    export = ["export", "sft", str(run), "--trl", "--noise=all", "--force", f"--out={sft}"]
    for command in (play, export):
        subprocess.run([sys.executable, "-m", "wildgym", *command, f"--scenarios={options.pack}"], check=True)
    return load_dataset("json", data_files=str(sft), split="train", cache_dir=str(options.out / "cache"))


def evaluate(env: wildgym.Client, model: Any, tokenizer: Any, level: str, options: argparse.Namespace) -> float:
    """The mean reward of greedy play on the test split."""
    limits = {"tasks": options.tasks, "max_task_steps": options.max_task_steps}
    own_format = action_format(tokenizer)
    rewards = []
    for seed in range(options.eval_episodes):
        with env.reset(seed=seed, split="test", noise=level, action_format=own_format, **limits) as episode:
            trajectory = Trajectory(tokenizer, episode, max_length=options.max_length)
            while not episode.done and trajectory.room:
                context = torch.tensor([trajectory.ids], device=model.device)
                output = model.generate(
                    context,
                    attention_mask=torch.ones_like(context),
                    max_new_tokens=options.turn_tokens,
                    do_sample=False,
                )
                text = trajectory.add_sampled(output[0, context.shape[1] :].tolist())
                trajectory.add_messages(episode.step(text).messages)
            if (reward := episode.close().reward) is not None:
                rewards.append(reward)
    return statistics.mean(rewards)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a ChatML model")
    parser.add_argument("--pack", default="pack:travel", help="a pack")
    parser.add_argument("--out", type=Path, default=Path("runs/rottuning"), help="for the data and the adapter")
    parser.add_argument("--episodes", type=int, default=4, help="trajectories to learn from, each at five levels")
    parser.add_argument("--eval-episodes", type=int, default=1, help="test episodes at each level")
    parser.add_argument("--tasks", type=int, default=1, help="tasks in a dialogue")
    parser.add_argument("--epochs", type=float, default=1, help="passes over the data")
    parser.add_argument("--max-task-steps", type=int, default=3, help="steps in a task, when evaluating")
    parser.add_argument("--turn-tokens", type=int, default=64, help="tokens in a turn, when evaluating")
    parser.add_argument("--max-length", type=int, default=8192, help="tokens in an episode")
    options = parser.parse_args()

    tokenizer = AutoTokenizer.from_pretrained(options.model)
    if "tool_call" not in tokenizer.chat_template:  # SmolLM2's is ChatML with no place for tools
        tokenizer.chat_template = qwen2_5_chat_template
    gpu = torch.cuda.is_available()
    model = AutoModelForCausalLM.from_pretrained(options.model, dtype="auto" if gpu else "float32", device_map="auto")
    data = collect(options)
    config = SFTConfig(
        output_dir=str(options.out),
        num_train_epochs=options.epochs,
        learning_rate=3e-4,
        per_device_train_batch_size=1,
        max_length=options.max_length,
        assistant_only_loss=True,
        bf16=gpu,
        save_strategy="no",
        report_to="none",
    )
    with wildgym.serve(options.pack) as env:
        before = [evaluate(env, model, tokenizer, level, options) for level in LEVELS]
        lora = LoraConfig(r=16, lora_alpha=32, target_modules="all-linear", task_type="CAUSAL_LM")
        trainer = SFTTrainer(model, config, train_dataset=data, processing_class=tokenizer, peft_config=lora)
        trainer.train()
        trainer.save_model()
        after = [evaluate(env, trainer.model.eval(), tokenizer, level, options) for level in LEVELS]
    print(f"{'noise':8}{'before':>8}{'after':>8}   (mean reward on the test split)")
    for level, old, new in zip(LEVELS, before, after, strict=True):
        print(f"{level:8}{old:8.2f}{new:8.2f}")


if __name__ == "__main__":
    main()
