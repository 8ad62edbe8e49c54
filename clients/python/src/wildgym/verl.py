"""verl: an agent loop. Name it in the file at `actor_rollout_ref.rollout.agent.agent_loop_config_path`:

- name: wildgym
  _target_: wildgym.verl.AgentLoop
  address: 127.0.0.1:7450
"""

from __future__ import annotations

import asyncio
import time
import uuid
from collections.abc import Mapping, Sequence
from typing import Any

from verl.experimental.agent_loop.agent_loop import AgentLoopBase, AgentLoopOutput

from wildgym._aio import AsyncClient
from wildgym._errors import UsageError
from wildgym._text import graded, metrics, row_settings, shared
from wildgym.tokens import Trajectory, action_format

__all__ = ["AgentLoop"]


# Not under verl's @register, which on import would replace the file's entry, and so lose its address.
class AgentLoop(AgentLoopBase):
    """Plays the episode whose settings are in the row's `extra_info["wildgym"]`, over the defaults in `settings`.

    `client` holds further arguments of AsyncClient, and `max_turn_tokens` bounds one turn. An episode
    that fails on our side raises, and verl then trains on the rest of its group.
    """

    def __init__(
        self,
        *args: Any,
        address: str | Sequence[str] = "127.0.0.1:7450",
        client: Mapping[str, Any] | None = None,
        settings: Mapping[str, Any] | None = None,
        max_turn_tokens: int = 1024,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self._client: AsyncClient = shared(AsyncClient, address, **(client or {}))
        self._settings = settings
        self._max_turn_tokens = max_turn_tokens

    async def run(self, sampling_params: dict[str, Any], **row: Any) -> Any:
        request_id = uuid.uuid4().hex  # keeps every turn on the replica that has the prefix cached
        extra: dict[str, Any] = {}
        sampling = stepping = 0.0
        own_format = action_format(self.tokenizer, self.apply_chat_template_kwargs)
        settings = row_settings(self._settings, row.get("extra_info"), own_format)
        async with await self._client.reset(**settings) as episode:
            trajectory = await asyncio.to_thread(self._open, episode)
            while not episode.done and trajectory.room:
                began = time.perf_counter()
                turn = await self.server_manager.generate(
                    request_id=request_id,
                    prompt_ids=trajectory.ids,
                    sampling_params={**sampling_params, "max_tokens": min(trajectory.room, self._max_turn_tokens)},
                )
                sampled = time.perf_counter()
                if turn.stop_reason in ("aborted", "abort"):
                    raise RuntimeError("verl aborted a generation, which is no action of the policy's")
                # Staleness control needs the oldest and the newest weights that sampled a turn.
                oldest = {key: extra[key] for key in ["min_global_steps"] if key in extra}
                extra |= turn.extra_fields | oldest
                step = await episode.step(trajectory.add_sampled(turn.token_ids, turn.log_probs or None))
                trajectory.add_messages(step.messages)
                sampling, stepping = sampling + sampled - began, stepping + time.perf_counter() - sampled
            result = graded(await episode.close())
        scores = {"reward_extra_info": metrics(result), "turn_scores": result.turn_rewards, "tool_rewards": []}
        return AgentLoopOutput(
            prompt_ids=trajectory.prompt_ids,
            response_ids=trajectory.completion_ids,
            response_mask=trajectory.mask,
            response_logprobs=trajectory.logprobs if sampling_params.get("logprobs") else None,
            reward_score=result.reward,
            num_turns=2 * len(episode.step_rewards),
            metrics={"generate_sequences": sampling, "tool_calls": stepping},
            extra_fields=extra | scores,
        )

    def _open(self, episode: Any) -> Trajectory:
        limits = self.rollout_config
        whole = limits.prompt_length + limits.response_length
        trajectory = Trajectory(
            self.tokenizer, episode, max_length=whole, template_kwargs=self.apply_chat_template_kwargs
        )
        opening = len(trajectory.prompt_ids)
        if opening > limits.prompt_length:  # verl's own loops would cut the tools off
            raise UsageError(f"the opening takes {opening} tokens, and prompt_length is {limits.prompt_length}")
        trajectory.max_length = opening + limits.response_length
        return trajectory
