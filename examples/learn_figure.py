"""Draws the results of learn.py."""

import statistics
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

MODELS = {
    "untrained": ("untrained", "#777777"),
    "clean": ("tuned on clean tools", "#e69f00"),
    "noisy": ("tuned on five levels", "#0072b2"),
    "grpo": ("then GRPO", "#009e73"),
}
WINDOW = 10  # steps in the running mean of the reward


def draw(results: dict[str, Any], path: Path) -> None:
    panels = len(results["splits"]) + 1 + ("grpo" in results)
    figure = Figure(figsize=(3.6 * panels, 3.4), layout="constrained")
    axes = list(figure.subplots(1, panels))
    for split, models in results["splits"].items():
        draw_accuracy(axes.pop(0), split, models)
    draw_loss(axes.pop(0), results["fine_tuning"])
    if "grpo" in results:
        draw_reward(axes.pop(0), results["grpo"])
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False)
    figure.savefig(path, dpi=100)


def draw_accuracy(axes: Any, split: str, models: dict[str, Any]) -> None:
    for place, (name, result) in enumerate(models.items()):
        label, colour = MODELS[name]
        levels = list(result["noise"].values())
        across = [level + 0.1 * (place - len(models) / 2) for level in range(len(levels))]
        axes.plot(across, [level["accuracy"] for level in levels], "o-", color=colour, label=label, clip_on=False)
        axes.vlines(across, *zip(*(level["interval"] for level in levels), strict=True), color=colour, alpha=0.4)
        axes.set_xticks(range(len(levels)), list(result["noise"]))
    axes.set(title=f"Tasks passed on {split}", xlabel="noise", ylim=(0, 1))


def draw_loss(axes: Any, runs: dict[str, Any]) -> None:
    for name, run in runs.items():
        axes.plot(run["step"], run["loss"], color=MODELS[name][1])
    axes.set(title="Loss in fine-tuning", xlabel="dialogues seen", ylim=(0, None))


def draw_reward(axes: Any, run: dict[str, list[float]]) -> None:
    rewards, colour = run["reward"], MODELS["grpo"][1]
    means = [statistics.mean(rewards[max(0, end - WINDOW) : end]) for end in range(1, len(rewards) + 1)]
    axes.plot(run["step"], rewards, ".", color=colour, alpha=0.4, clip_on=False)
    axes.plot(run["step"], means, color=colour)
    axes.set(title=f"Reward in GRPO, and mean of {WINDOW}", xlabel="step", ylim=(0, 1))
