import sys

import wildgym


def policy(messages: list[wildgym.Message], tools: list[wildgym.Message]) -> wildgym.Message:
    # Your model goes here: return an assistant message with content, tool_calls or both.
    return {"role": "assistant", "content": "Done."}


source = sys.argv[1] if sys.argv[1:] else "pack:wild"  # or a file, such as WildToolBench's
with wildgym.serve(source) as env:
    episode = env.reset(scenario=env.scenarios()[0]["id"], seed=7, noise="slight")
    while not episode.done:
        print(episode.messages[-1]["content"])
        episode.step(policy(episode.messages, episode.tools))
    print("reward:", episode.close().reward)
