"""The id under which verifiers finds wildgym.verifiers, as it takes no dotted name."""

from wildgym.verifiers import Env, Harness, Taskset

__all__ = ["Env", "Harness", "Taskset"]
