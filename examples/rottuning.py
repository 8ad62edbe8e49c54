"""RoTTuning (Ye et al., 2024): fine-tune on the oracle's dialogues, with the tools at several levels of noise.

The dialogues take the levels in turn, so `--noise clean` trains on the same ones at the same cost.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from typing import Any

import torch
from datasets import load_dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.trainer_utils import get_last_checkpoint
from trl import SFTConfig, SFTTrainer

# ChatML, with the marks that tell TRL which tokens are the assistant's.
TEMPLATE = (
    "{% for m in messages %}{{ '<|im_start|>' + m.role + '\\n' }}"
    "{% if m.role == 'assistant' %}{% generation %}{{ m.content + '<|im_end|>' }}{% endgeneration %}"
    "{% else %}{{ m.content + '<|im_end|>' }}{% endif %}{{ '\\n' }}{% endfor %}"
    "{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}"
)


def collect(options: argparse.Namespace) -> Any:
    """Plays the oracle on the training split, and loads its dialogues."""
    run, sft = options.out / "oracle.jsonl", options.out / "sft.jsonl"
    play = ["rollout", "--policy=oracle", "--action-format=hermes", "--concurrency=1", f"--out={run}"]
    play += [f"--{name}={getattr(options, name)}" for name in ("scenarios", "difficulty", "episodes", "tasks", "noise")]
    export = ["export", "sft", str(run), "--trl", "--force", f"--out={sft}"]
    for command in (play, export):
        subprocess.run([sys.executable, "-m", "wildgym", *command], check=True)
    return load_dataset("json", data_files=str(sft), split="train", cache_dir=str(options.out / "cache"))


def has_bfloat16() -> bool:
    """Without the hardware for it, bfloat16 is far slower than float32."""
    if torch.cuda.is_available():
        return bool(torch.cuda.is_bf16_supported())
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a ChatML model")
    parser.add_argument("--out", type=Path, default=Path("runs/rottuning"), help="for the data and the model")
    parser.add_argument("--scenarios", default="pack:wild", help="a source of dialogues")
    parser.add_argument("--difficulty", type=int, default=1, help="of the dialogues")
    parser.add_argument("--noise", default="clean,slight,medium,heavy,union", help="the levels")
    parser.add_argument("--episodes", type=int, default=100, help="dialogues to learn from")
    parser.add_argument("--tasks", type=int, default=4, help="tasks in a dialogue")
    parser.add_argument("--max-length", type=int, default=1100, help="tokens kept of each dialogue")
    parser.add_argument("--learning-rate", type=float, default=3e-4, help="at its peak")
    options = parser.parse_args()

    options.out.mkdir(parents=True, exist_ok=True)
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    own_template, tokenizer.chat_template = tokenizer.chat_template, TEMPLATE
    model = AutoModelForCausalLM.from_pretrained(options.model, dtype="float32")
    model.get_input_embeddings().requires_grad_(False)  # a fifth of a small model, with nothing to learn
    config = SFTConfig(
        output_dir=str(options.out),
        num_train_epochs=1,
        learning_rate=options.learning_rate,
        warmup_steps=5,
        per_device_train_batch_size=1,
        max_length=options.max_length,
        assistant_only_loss=True,
        use_cpu=not torch.cuda.is_available(),
        bf16=has_bfloat16(),
        gradient_checkpointing=False,
        logging_steps=5,
        save_steps=40,
        save_total_limit=1,
        report_to="none",
    )
    trainer = SFTTrainer(model, config, train_dataset=collect(options), processing_class=tokenizer)
    trainer.train(resume_from_checkpoint=get_last_checkpoint(options.out))
    tokenizer.chat_template = own_template  # model servers know a format by its template
    trainer.save_model()
    trainer.save_state()


if __name__ == "__main__":
    main()
