"""Plays one dialogue twice, by the oracle and by a careless agent, and explains both rewards."""

import os
import textwrap
from collections.abc import Callable
from typing import Any

import wildgym

SOURCE = "pack:wild"
START = wildgym.Settings(
    seed=1144, tasks=2, type_mix={"parallel": 1, "clarify": 1}, noise="slight", noise_target="parameters"
)
USER_MODEL = os.environ.get("WILDGYM_USER_MODEL")

Agent = Callable[[wildgym.Episode], list[wildgym.Message]]


def oracle(episode: wildgym.Episode) -> list[wildgym.Message]:
    """Follows the golden path, which only a server started with offer_solve gives away."""
    return episode.solve()


def careless(episode: wildgym.Episode) -> list[wildgym.Message]:
    """Knows the way, but misspells its first call, and skips the calls of every later task."""
    actions = episode.solve()
    if episode.step_rewards:
        return [{"role": "assistant", "content": "Done, that is all taken care of."}]
    first = next(action for action in actions if "tool_calls" in action)
    function = first["tool_calls"][0]["function"]
    typo = {"name": function["name"] + "s", "arguments": function["arguments"]}
    actions.insert(actions.index(first), {"role": "assistant", "tool_calls": [{"function": typo}]})
    return actions


def say(speaker: str, text: str, limit: int = 400) -> None:
    text = textwrap.shorten(text, limit, placeholder=" ...")
    print(textwrap.fill(text, 100, initial_indent=f"{speaker:>8}  ", subsequent_indent=" " * 10), flush=True)


def show(episode: wildgym.Episode, start: int, stop: int | None = None) -> None:
    voices = {turn["message"]: turn["voice"] for turn in episode.user_turns}
    for position, message in list(enumerate(episode.messages))[start:stop]:
        for call in message.get("tool_calls", []):
            say("call", f"{call['function']['name']} {call['function']['arguments']}")
        if message["role"] == "tool":
            say("result", message["content"].replace(',"', ', "'), 180)
        elif message["role"] == "user":
            voice = voices.get(position, "scripted")
            say("user", message["content"] + (f"  [{voice}]" if USER_MODEL else ""), 1000)
        elif message["content"]:
            say("agent" if message["role"] == "assistant" else message["role"], message["content"])


def explain(grade: dict[str, Any]) -> None:
    names = ("efficiency" if grade["success"] else "path", "state", "subgoals")  # any route that works is a path
    parts = ", ".join(f"{name} {grade[name]:.2f}" for name in names if grade[name] is not None)
    verdict = "succeeded" if grade["success"] else "failed" if grade["status"] == "finished" else grade["status"]
    say("grade", f"task {grade['task'] + 1} ({grade['type']}) {verdict} and earns {grade['reward']:.2f}: {parts}")
    for reason in grade["reasons"]:
        say("", f"{reason['kind']}: {reason['detail']}")
    print()


def play(env: wildgym.Client, agent: Agent) -> None:
    print(f"\n=== The {agent.__name__} agent ===\n")
    with env.reset(**START) as episode:
        show(episode, 0)
        plan: list[wildgym.Message] = []
        while not episode.done:
            plan = plan or agent(episode)
            said = len(episode.messages)
            step = episode.step(plan.pop(0))
            show(episode, said, said + 1)
            for grade in step.grades:
                explain(grade)
                plan = []
            show(episode, said + 1)
        result = episode.close()
    if result.reward is None:
        raise SystemExit(f"The episode failed on wildgym's side: {result.failure}")
    print(f"Episode reward: {result.reward:.2f}, the mean over its {episode.planned_tasks} tasks.")


def main() -> None:
    print(f"Playing {SOURCE}, seed {START['seed']}, over gRPC.")
    print("Noise has misspelt some parameters' names, and the agent must use them as offered.")
    print("A success earns 0.8 to 1, a failure at most 0.5; the figures beside each grade decide where.")
    with wildgym.serve(SOURCE, offer_solve=True, user_model=USER_MODEL) as env:
        play(env, oracle)
        play(env, careless)
    if USER_MODEL:
        print(f"\nThe user was played by {USER_MODEL}. [fallback] marks a pre-written line, used when the")
        print("guard rejected each of the model's tries.")
    else:
        print("\nThe user was scripted. For a live one, set WILDGYM_USER_MODEL, OPENAI_BASE_URL and, if it")
        print("needs one, OPENAI_API_KEY; or run `make demo-live`, which starts a small local model.")


if __name__ == "__main__":
    main()
