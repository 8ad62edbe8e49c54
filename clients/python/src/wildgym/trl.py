"""TRL's GRPOTrainer: a `rollout_func`, its reward function and its dataset."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

import torch
from accelerate.utils import gather_object
from datasets import Dataset

from wildgym._codec import encode_settings
from wildgym._curriculum import Curriculum
from wildgym._errors import Error, ServerError, UsageError
from wildgym._sync import Client, Episode, Group
from wildgym._text import metrics, raw_settings
from wildgym._types import Result
from wildgym.tokens import Trajectory, action_format

__all__ = ["Rollout", "dataset", "reward"]


def dataset(starts: Iterable[Mapping[str, Any]]) -> Any:
    """Makes a dataset with a row for each start's settings. TRL repeats a row's prompt, so a group starts alike."""
    rows = [{name: value for name, value in start.items() if value is not None} for start in starts]
    for row in rows:
        encode_settings(raw_settings(row))  # a typo should fail now, not when its row comes up
    return Dataset.from_dict({"prompt": [json.dumps(row, default=lambda number: number.item()) for row in rows]})


def reward(wildgym_result: list[Result], log_metric: Any, **_: Any) -> list[float | None]:
    """The episodes' rewards. One that failed on our side is None, which TRL leaves out of its group's baseline."""
    for result in wildgym_result:
        figures = {"failed": 1.0} if result.reward is None else {"failed": 0.0, **metrics(result)}
        for name, value in figures.items():
            log_metric(f"wildgym/{name}", value)
    return [result.reward for result in wildgym_result]


class Rollout:
    """A `rollout_func` that plays an episode for each prompt, sampling as the trainer is set up to.

    `max_length` bounds a whole episode's tokens; the trainer's `max_completion_length` bounds one turn's.
    A `curriculum` picks the settings that a row leaves out, and observes each group. It has no part in evaluation.
    """

    def __init__(self, client: Client, *, max_length: int, curriculum: Curriculum | None = None) -> None:
        self._client = client
        self._max_length = max_length
        self._curriculum = curriculum

    def __call__(self, prompts: list[Any], trainer: Any) -> dict[str, Any]:
        tokenizer = getattr(trainer.processing_class, "tokenizer", trainer.processing_class)
        _refuse_biased_sampling(trainer)
        options = trainer.chat_template_kwargs
        own_format = action_format(tokenizer, options)
        curriculum = self._curriculum if trainer.model.training else None
        settings = [raw_settings(prompt, action_format=own_format) for prompt in prompts]
        if curriculum:
            settings = [curriculum.choose(row.get("seed", 0)) | row for row in settings]
        starts = self._client.reset_many(settings)
        with Group(start for start in starts if isinstance(start, Episode)) as group:
            _raise_mistakes(starts)
            played = {e: Trajectory(tokenizer, e, max_length=self._max_length, template_kwargs=options) for e in group}
            self._play(played, trainer, tokenizer.eos_token_id)

        results = [Result(None, str(start)) if isinstance(start, Error) else start.close() for start in starts]
        if not _anywhere(trainer, any(result.reward is not None for result in results)):
            raise ServerError(f"every episode of the batch failed on wildgym's side: {results[0].failure}")
        if curriculum:
            _observe(curriculum, settings, results, trainer.num_generations)
        # TRL wants a row for each prompt. A failed episode's is one masked token.
        blank = [tokenizer.eos_token_id]
        rows = [
            played[start] if isinstance(start, Episode) and result.reward is not None else None
            for start, result in zip(starts, results, strict=True)
        ]
        return {
            "prompt_ids": [row.prompt_ids if row else blank for row in rows],
            "completion_ids": [row.completion_ids if row else blank for row in rows],
            "env_mask": [row.mask if row else [0] for row in rows],
            "logprobs": [row.logprobs if row else [0.0] for row in rows] if trainer.use_vllm else None,
            "wildgym_result": results,
        }

    def _play(self, played: dict[Episode, Trajectory], trainer: Any, filler: int) -> None:
        running = list(played)
        # Generation is collective, so a process with nothing left samples from a filler.
        while _anywhere(trainer, bool(running)):
            contexts = [played[episode].ids for episode in running] or [[filler]]
            ids, logprobs, *_ = trainer._generate_single_turn(contexts, None, {}, 1)
            actions = {
                episode: played[episode].add_sampled(ids[i], logprobs[i] if logprobs else None)
                for i, episode in enumerate(running)
            }
            steps = dict(self._client.step_many(actions))
            _raise_mistakes(steps.values())
            for episode, step in steps.items():
                if not isinstance(step, Error):
                    played[episode].add_messages(step.messages)
            running = [e for e in running if not isinstance(steps[e], Error) and not e.done and played[e].room]


def _observe(curriculum: Curriculum, settings: list[dict[str, Any]], results: list[Result], group_size: int) -> None:
    """A group may be spread over several processes, so each of them observes the whole batch."""
    played = gather_object([(start, result.reward) for start, result in zip(settings, results, strict=True)])
    for first in range(0, len(played), group_size):
        group = played[first : first + group_size]
        curriculum.observe(group[0][0], [reward for _, reward in group])


def _refuse_biased_sampling(trainer: Any) -> None:
    """vLLM's logprobs are over the tokens that a filter kept, and a `rollout_func` cannot tell TRL which those were."""
    if not (trainer.use_vllm and trainer.vllm_importance_sampling_correction):
        return
    given = {"top_k": trainer.top_k, "top_p": trainer.top_p, "min_p": trainer.min_p}
    given |= trainer.args.generation_kwargs or {}
    filters = {
        "top_k": (given["top_k"] or 0) > 0,
        "top_p": given["top_p"] is not None and given["top_p"] < 1,
        "min_p": (given["min_p"] or 0) > 0,
    }
    if names := [name for name, is_on in filters.items() if is_on]:
        raise UsageError(f"with vLLM, {' and '.join(names)} would bias the gradients of a rollout_func: unset it")


def _raise_mistakes(outcomes: Iterable[object]) -> None:
    for outcome in outcomes:
        if isinstance(outcome, UsageError):
            raise outcome


def _anywhere(trainer: Any, condition: bool) -> bool:
    """Whether the condition holds in any of the trainer's processes."""
    here = torch.tensor([int(condition)], device=trainer.accelerator.device)
    return bool(trainer.accelerator.gather(here).any())
