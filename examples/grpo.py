"""GRPO with TRL on multi-turn episodes. The defaults run on a CPU; docs/trainers.md has settings for a 7B policy.

Any further flag is GRPOConfig's, such as --learning_rate 1e-6 or --use_vllm.
"""

import sys
from dataclasses import dataclass

from transformers import HfArgumentParser
from trl import GRPOConfig, GRPOTrainer

import wildgym
import wildgym.trl

CPU_DEFAULTS = """--output_dir runs/grpo --max_steps 2 --num_generations 2 --per_device_train_batch_size 1
--gradient_accumulation_steps 2 --max_completion_length 32 --bf16 false --logging_steps 1 --report_to none"""


@dataclass
class Options:
    model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    scenarios: str = "pack:travel"
    server: str = ""  # the address of a running server, in place of a private one
    starts: int = 1000
    tasks: int = 2
    max_episode_steps: int = 3
    max_length: int = 8192  # of a whole episode, in tokens


def main() -> None:
    parser = HfArgumentParser((Options, GRPOConfig))
    options, config = parser.parse_args_into_dataclasses(CPU_DEFAULTS.split() + sys.argv[1:])
    with wildgym.Client(options.server) if options.server else wildgym.serve(options.scenarios) as env:
        offered = env.scenarios()
        starts = [
            {
                "scenario": offered[seed % len(offered)]["id"],
                "seed": seed,
                "tasks": options.tasks if offered[seed % len(offered)]["pack"] else None,
                "noise_mix": {"clean": 2, "slight": 1, "medium": 1, "heavy": 1, "union": 1},
                "max_steps": options.max_episode_steps,
            }
            for seed in range(options.starts)
        ]
        trainer = GRPOTrainer(
            model=options.model,
            args=config,
            train_dataset=wildgym.trl.dataset(starts),
            rollout_func=wildgym.trl.Rollout(env, max_length=options.max_length),
            reward_funcs=wildgym.trl.reward,
        )
        trainer.train()
        trainer.save_model()


if __name__ == "__main__":
    main()
