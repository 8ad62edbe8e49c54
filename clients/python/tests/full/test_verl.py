"""The agent loop under verl's own worker and configuration, with a stand-in for the GPU's generation."""

import asyncio
from pathlib import Path

import hydra
import numpy as np
import pytest
import verl
from huggingface_hub import snapshot_download
from verl.experimental.agent_loop import AgentLoopWorker
from verl.workers.rollout.replica import TokenOutput

import wildgym
from support import MODEL, RAW_SOLUTION, lossy, spell, unmasked


class Generator:
    """Says the solution in each conversation, from ever newer weights."""

    def __init__(self, tokenizer):
        self.turns = [spell(tokenizer, text) for text in RAW_SOLUTION]
        self.contexts = {}

    async def generate(self, request_id, *, prompt_ids, sampling_params):
        seen = self.contexts.setdefault(request_id, [])
        ids = self.turns[len(seen)][: sampling_params["max_tokens"]]
        seen.append(prompt_ids)
        versions = {"min_global_steps": len(seen), "max_global_steps": len(seen)}
        return TokenOutput(token_ids=ids, log_probs=[-0.5] * len(ids), extra_fields=versions)


def roll(address, generator, tmp_path, *, response_length=512, prompt_length=1024, info=None):
    loops = tmp_path / "loops.yaml"
    loops.write_text(
        f"- {{name: wildgym, _target_: wildgym.verl.AgentLoop, address: '{address}', client: {{retry_for: 0}}}}"
    )
    overrides = [
        f"actor_rollout_ref.model.path={snapshot_download(MODEL, allow_patterns=['*.json', 'merges.txt'])}",
        f"data.max_prompt_length={prompt_length}",
        f"data.max_response_length={response_length}",
        "actor_rollout_ref.rollout.name=vllm",
        "actor_rollout_ref.rollout.calculate_log_probs=true",
        "actor_rollout_ref.rollout.agent.default_agent_loop=wildgym",
        f"actor_rollout_ref.rollout.agent.agent_loop_config_path={loops}",
    ]
    with hydra.initialize_config_dir(str(Path(verl.__file__).parent / "trainer/config"), version_base=None):
        config = hydra.compose("ppo_trainer", overrides)
    rows = {"raw_prompt": ["unused"] * 2, "extra_info": [{"wildgym": {"seed": 1}} if info is None else info] * 2}
    batch = verl.DataProto(non_tensor_batch={name: np.array(column, dtype=object) for name, column in rows.items()})
    return asyncio.run(AgentLoopWorker(config, generator).generate_sequences(batch))


def test_verl_gets_the_sampled_tokens_their_mask_and_the_reward(env, tokenizer, tmp_path):
    generator = Generator(tokenizer)
    output = roll(env.address, generator, tmp_path)
    assert output.batch["rm_scores"].sum(dim=1).tolist() == [1, 1]
    for row, contexts in zip(output.batch, generator.contexts.values(), strict=True):
        assert unmasked(row["responses"], row["response_mask"]) == [t for turn in generator.turns for t in turn]
        assert unmasked(row["input_ids"], row["attention_mask"]) == contexts[-1] + generator.turns[-1]
        assert row["rollout_log_probs"].tolist() == (-0.5 * row["response_mask"]).tolist()
    columns = output.non_tensor_batch
    assert [columns[name][0] for name in ("min_global_steps", "max_global_steps", "task_accuracy")] == [1, 4, 1]
    assert list(columns["turn_scores"][0]) == [0, 0.5, 0, 0.5]


def test_a_full_response_is_a_graded_truncation(env, tokenizer, tmp_path):
    output = roll(env.address, Generator(tokenizer), tmp_path, response_length=170)
    assert output.batch["responses"].shape == (2, 170)
    assert output.batch["rm_scores"].sum(dim=1).tolist() == [0.5, 0.5]


def test_our_failure_raises_and_gives_no_score(env, tokenizer, tmp_path):
    with lossy(env, lambda method, _: method == "Close") as client, pytest.raises(wildgym.ServerError):
        roll(client.address, Generator(tokenizer), tmp_path)


@pytest.mark.parametrize(
    ("fault", "words"), [({"prompt_length": 50}, "prompt_length is 50"), ({"info": {}}, "extra_info")]
)
def test_a_configuration_that_cannot_work_is_refused(env, tokenizer, tmp_path, fault, words):
    with pytest.raises(wildgym.UsageError, match=words):
        roll(env.address, Generator(tokenizer), tmp_path, **fault)
