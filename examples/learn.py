"""Does wildgym teach? Fine-tunes a small model, trains it on with GRPO, and evaluates each stage on a CPU.

Every stage resumes, so the same command goes on after an interruption. It writes results.json and learning.png.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from learn_figure import draw
from rottuning import has_bfloat16

EXAMPLES = Path(__file__).resolve().parent
LOCAL_MODEL = EXAMPLES.parent / "scripts/local-model"
WILDGYM = [sys.executable, "-m", "wildgym"]
NOISE = {"clean": "clean", "noisy": "clean,slight,medium,heavy,union"}  # what each fine-tuned model learns from
PLAY = [
    *("--scenarios=pack:wild", "--difficulty=1", "--tasks=2", "--policy=llm", "--action-format=hermes"),
    *("--max-task-steps=3", "--policy-max-tokens=80", "--policy-temperature=0", "--concurrency=1"),
]


def run(*command: str | Path) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def is_trained(folder: Path) -> bool:
    return (folder / "trainer_state.json").exists()


def fine_tune(name: str, options: argparse.Namespace) -> Path:
    folder: Path = options.out / name
    if not is_trained(folder):
        flags = [f"--model={options.model}", f"--noise={NOISE[name]}", f"--episodes={options.dialogues}"]
        run(sys.executable, EXAMPLES / "rottuning.py", f"--out={folder}", *flags)
    return folder


def reinforce(start: Path, options: argparse.Namespace) -> Path:
    """GRPO over the domains that `start` was fine-tuned on. A step is one group of four episodes of one task."""
    folder: Path = options.out / "grpo"
    if not is_trained(folder):
        domains = json.loads(run(*WILDGYM, "report", start / "oracle.jsonl", "--json"))["by"]["domain"]
        scenarios = ",".join(f"pack:{domain['name']}" for domain in domains)
        run(
            *(sys.executable, EXAMPLES / "grpo.py", f"--model={start}", f"--output_dir={folder}"),
            *(f"--scenarios={scenarios}", "--difficulties=1,2", "--tasks=1", "--max_completion_length=64"),
            *(f"--max_steps={options.steps}", "--num_generations=4", "--gradient_accumulation_steps=4"),
            *("--learning_rate=2e-5", "--temperature=0.8", "--gradient_checkpointing=false"),
            *(f"--bf16={has_bfloat16()}", "--use_cpu", "--save_steps=10", "--save_total_limit=1"),
        )
    return folder


def served(policy: str | Path, options: argparse.Namespace, user: str = "") -> list[str | Path]:
    """What to put before a command that needs these models."""
    threads = [f"--threads={options.threads}"] if options.threads else []
    return [LOCAL_MODEL, f"--model={user}", f"--policy={policy}", *threads]


def evaluate(name: str, model: str | Path, split: str, options: argparse.Namespace) -> dict[str, Any]:
    """Plays the same dialogues at each level of noise."""
    played = options.out / f"{name}-{split}.jsonl"
    flags = [f"--split={split}", "--paired", f"--episodes={options.eval_dialogues}", f"--out={played}"]
    run(*served(model, options), *WILDGYM, "rollout", *PLAY, *flags)
    report = json.loads(run(*WILDGYM, "report", played, "--json"))
    return {
        "all": accuracy(report),
        "noise": {level["name"]: accuracy(level) for level in report["by"]["noise"]},
        "drop": {level["noise"]: level["measures"]["task_accuracy"] for level in report["paired_drop"]},
    }


def accuracy(report: dict[str, Any]) -> dict[str, Any]:
    interval = report["intervals"]["task_accuracy"]
    return {"tasks": report["tasks"], "accuracy": report["task_accuracy"], "interval": interval}


def difference(before: Path, after: Path) -> dict[str, Any]:
    """The paired difference in task accuracy between two runs of the same dialogues."""
    [pair] = json.loads(run(*WILDGYM, "compare", before, after, "--json"))["pairs"]
    return {
        **pair["subsets"]["all"]["measures"]["task_accuracy"],
        "user_fallback_rate": pair["b"]["user_fallback_rate"],
    }


def live_against_scripted(model: Path, options: argparse.Namespace) -> dict[str, Any]:
    """Only code checks the live lines, as read-back would treble the calls to the user's model."""
    runs = {user: options.out / f"{model.name}-{user}.jsonl" for user in ("scripted", "live")}
    flags = ["--split=test", f"--episodes={options.live_dialogues}", "--listener=rules", "--read-back=off"]
    for user, played in runs.items():
        voice = served(model, options, options.user if user == "live" else "")
        cache = f"--llm-cache={options.out / 'cache'}"
        run(*voice, *WILDGYM, "rollout", *PLAY, *flags, f"--user={user}", cache, f"--out={played}")
    return difference(runs["scripted"], runs["live"])


def history(folder: Path, *keys: str) -> dict[str, list[float]]:
    """What the trainer logged, by step."""
    logged = json.loads((folder / "trainer_state.json").read_text(encoding="utf-8"))["log_history"]
    return {key: [row[key] for row in logged if keys[0] in row] for key in ("step", *keys)}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--out", type=Path, default=Path("runs/learn"), help="for models, runs and results")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a ChatML model to train")
    parser.add_argument("--user", default="HuggingFaceTB/SmolLM3-3B", help="the live user's model")
    parser.add_argument("--dialogues", type=int, default=150, help="oracle dialogues to fine-tune on")
    parser.add_argument("--steps", type=int, default=30, help="of GRPO, or 0 for none")
    parser.add_argument("--eval-dialogues", type=int, default=30, help="in each split, each played at five levels")
    parser.add_argument("--live-dialogues", type=int, default=100, help="for live against scripted, or 0 for none")
    parser.add_argument("--short", action="store_true", help="leave out the model of clean tools, and unseen domains")
    parser.add_argument("--threads", type=int, help="for the model server; all cores if not given")
    return parser.parse_args()


def main() -> None:
    options = arguments()
    trained = {name: fine_tune(name, options) for name in (["noisy"] if options.short else ["clean", "noisy"])}
    results: dict[str, Any] = {"version": 1, "model": options.model, "dialogues": options.dialogues}
    results["fine_tuning"] = {name: history(folder, "loss") for name, folder in trained.items()}
    if options.steps:
        trained["grpo"] = reinforce(trained["noisy"], options)
        results["grpo"] = history(trained["grpo"], "reward", "reward_std")

    models = {"untrained": options.model, **trained}
    splits = ["test"] if options.short else ["test", "unseen"]
    results["splits"] = {s: {name: evaluate(name, model, s, options) for name, model in models.items()} for s in splits}
    results["gains"] = {
        f"{after} over {before}, {split}": difference(*(options.out / f"{m}-{split}.jsonl" for m in (before, after)))
        for before, after in [("untrained", "noisy"), ("clean", "noisy"), ("noisy", "grpo")]
        if before in models and after in models
        for split in splits
    }
    if options.live_dialogues:
        results["live"] = {"noisy": live_against_scripted(trained["noisy"], options)}

    rounded = json.loads(json.dumps(results), parse_float=lambda text: round(float(text), 3))
    (options.out / "results.json").write_text(json.dumps(rounded) + "\n", encoding="utf-8")
    draw(results, options.out / "learning.png")
    live = {f"{name}, live over scripted": change for name, change in results.get("live", {}).items()}
    for name, change in (results["gains"] | live).items():
        low, high = change["interval"]
        print(f"{name}: {change['a']:.2f} to {change['b']:.2f}, {change['difference']:+.2f} [{low:+.2f}, {high:+.2f}]")
    print(f"That is task accuracy, with 95% intervals. The curves are in {options.out / 'learning.png'}")


if __name__ == "__main__":
    main()
