"""A run's episode starts again from its row, or from its id."""

import json
import os
import subprocess
from pathlib import Path

import pytest

import wildgym


@pytest.mark.parametrize("flags", ["--noise-mix heavy=1,union=1 --type-mix mixed=1 --tasks 2", "--history golden"])
def test_a_row_or_an_id_starts_the_episode_again(travel: wildgym.Client, tmp_path: Path, flags: str) -> None:
    out = tmp_path / "run.jsonl"
    command = f"rollout --scenarios pack:travel --policy idle --episodes 1 --split test {flags}".split()
    subprocess.run([os.environ["WILDGYM_BINARY"], *command, "--out", out], check=True, capture_output=True)
    for row in map(json.loads, out.read_text(encoding="utf-8").splitlines()):
        by_id = row["settings"] | {"scenario": row["scenario_id"], "seed": None, "split": None}
        for settings in (row["settings"], by_id):
            with travel.reset(**settings) as episode:
                assert episode.tools == json.loads(row["tools"])
                assert [m["content"] for m in episode.messages] == [
                    m["content"] for m in row["messages"][: row["opening"]]
                ]


def test_a_mix_that_is_no_json_is_the_callers_mistake(travel: wildgym.Client) -> None:
    with pytest.raises(wildgym.UsageError, match="type_mix"):
        travel.reset(type_mix="single=1")  # type: ignore[arg-type]
