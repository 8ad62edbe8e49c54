"""GRPO with TRL on multi-turn episodes, with a curriculum. The defaults run on a CPU.

Any further flag is GRPOConfig's, such as --learning_rate 1e-6 or --use_vllm. A run resumes from its last checkpoint.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

from transformers import HfArgumentParser
from transformers.trainer_utils import get_last_checkpoint
from trl import GRPOConfig, GRPOTrainer

import wildgym
import wildgym.trl

# Rewards are not scaled, or a gap of 0.02 between two failures would count as much as a success against a failure.
CPU_DEFAULTS = """--output_dir runs/grpo --max_steps 2 --num_generations 2 --per_device_train_batch_size 1
--gradient_accumulation_steps 2 --max_completion_length 32 --bf16 false --logging_steps 1 --report_to none
--scale_rewards none"""


@dataclass
class Options:
    model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    scenarios: str = "pack:wild"  # with commas between sources, among which the curriculum picks
    difficulties: str = ""  # for the curriculum to pick among, such as 1,2,3
    server: str = ""  # the address of a running server, in place of a private one
    starts: int = 1000
    tasks: int = 2
    max_episode_steps: int = 3
    max_length: int = 8192  # of a whole episode, in tokens


def main() -> None:
    parser = HfArgumentParser((Options, GRPOConfig))
    options, config = parser.parse_args_into_dataclasses(CPU_DEFAULTS.split() + sys.argv[1:])
    Path(config.output_dir).mkdir(parents=True, exist_ok=True)
    with wildgym.Client(options.server) if options.server else wildgym.serve(*options.scenarios.split(",")) as env:
        offered = env.scenarios()
        curriculum = wildgym.Curriculum(
            scenario=[scenario["id"] for scenario in offered],
            difficulty=[int(level) for level in options.difficulties.split(",")] if options.difficulties else [None],
            noise=["clean", "slight", "medium", "heavy", "union"],
        )
        tasks = options.tasks if all(scenario["pack"] for scenario in offered) else None
        rows = ({"seed": n, "tasks": tasks, "max_steps": options.max_episode_steps} for n in range(options.starts))
        trainer = GRPOTrainer(
            model=options.model,
            args=config,
            train_dataset=wildgym.trl.dataset(rows),
            rollout_func=wildgym.trl.Rollout(env, max_length=options.max_length, curriculum=curriculum),
            reward_funcs=wildgym.trl.reward,
        )
        trainer.train(resume_from_checkpoint=get_last_checkpoint(config.output_dir))
        trainer.save_model()
        trainer.save_state()


if __name__ == "__main__":
    main()
