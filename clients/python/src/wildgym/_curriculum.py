"""Choosing starts on which a policy has something to learn."""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wildgym._codec import encode_settings
from wildgym._errors import UsageError

_SPREAD = 0.05  # rewards closer than this differ by small charges only, and count as alike
_MEMORY = 0.95  # what is left of a value's record each time that it is played again
_FADING = 0.995  # and each time that it is not, so that what was too hard is tried again


class Curriculum:
    """Picks settings whose recent groups had rewards that differ. A group of equal rewards gives GRPO no gradient.

        curriculum = wildgym.Curriculum(difficulty=[1, 2, 3], noise=["clean", "heavy"])
        start = curriculum.choose(seed)
        rewards = play_a_group(seed=seed, **start)
        curriculum.observe(start, rewards)

    Each keyword is a setting, with the values to pick from. Settings are picked apart from each other, by
    Thompson sampling. A choice depends only on the seed and on what was observed, so processes that observe the same
    groups choose alike. Pickle it to keep it beside a checkpoint.
    """

    def __init__(self, **choices: Sequence[Any]) -> None:
        for name, values in choices.items():
            if not isinstance(values, Sequence) or isinstance(values, str) or not values:
                raise UsageError(f"{name} needs a list of values to pick from, not {values!r}")
            for value in values:
                encode_settings({name: value})
        self._records = {name: [_Record(value) for value in values] for name, values in choices.items()}

    def choose(self, seed: int) -> dict[str, Any]:
        """A value for each of the curriculum's settings."""
        chance = random.Random(seed)
        return {
            name: max(records, key=lambda record: record.draw(chance)).value for name, records in self._records.items()
        }

    def observe(self, start: Mapping[str, Any], rewards: Iterable[float | None]) -> None:
        """Takes note of a group's rewards. None, for an episode that failed on wildgym's side, is left out."""
        graded = [reward for reward in rewards if reward is not None]
        if len(graded) < 2:
            return
        varied = max(graded) - min(graded) > _SPREAD
        for name, records in self._records.items():
            for record in records:
                if record.value == start.get(name):
                    record.add(varied)
                else:
                    record.fade(_FADING)


class _Record:
    """How many recent groups with one value of a setting had varied rewards, and how many had flat ones."""

    def __init__(self, value: Any) -> None:
        self.value = value
        self.varied = 0.0
        self.flat = 0.0

    def draw(self, chance: random.Random) -> float:
        return chance.betavariate(1 + self.varied, 1 + self.flat)

    def add(self, varied: bool) -> None:
        self.fade(_MEMORY)
        if varied:
            self.varied += 1
        else:
            self.flat += 1

    def fade(self, left: float) -> None:
        self.varied *= left
        self.flat *= left
