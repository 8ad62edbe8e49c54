from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Message(_message.Message):
    __slots__ = ("role", "content", "tool_calls", "tool_call_id", "user")
    ROLE_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALLS_FIELD_NUMBER: _ClassVar[int]
    TOOL_CALL_ID_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    role: str
    content: str
    tool_calls: _containers.RepeatedCompositeFieldContainer[ToolCall]
    tool_call_id: str
    user: UserTurn
    def __init__(self, role: _Optional[str] = ..., content: _Optional[str] = ..., tool_calls: _Optional[_Iterable[_Union[ToolCall, _Mapping]]] = ..., tool_call_id: _Optional[str] = ..., user: _Optional[_Union[UserTurn, _Mapping]] = ...) -> None: ...

class ToolCall(_message.Message):
    __slots__ = ("id", "name", "arguments")
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    ARGUMENTS_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    arguments: str
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., arguments: _Optional[str] = ...) -> None: ...

class UserTurn(_message.Message):
    __slots__ = ("move", "voice", "rejections", "spelled_out", "unread")
    MOVE_FIELD_NUMBER: _ClassVar[int]
    VOICE_FIELD_NUMBER: _ClassVar[int]
    REJECTIONS_FIELD_NUMBER: _ClassVar[int]
    SPELLED_OUT_FIELD_NUMBER: _ClassVar[int]
    UNREAD_FIELD_NUMBER: _ClassVar[int]
    move: str
    voice: str
    rejections: _containers.RepeatedScalarFieldContainer[str]
    spelled_out: bool
    unread: bool
    def __init__(self, move: _Optional[str] = ..., voice: _Optional[str] = ..., rejections: _Optional[_Iterable[str]] = ..., spelled_out: _Optional[bool] = ..., unread: _Optional[bool] = ...) -> None: ...

class Settings(_message.Message):
    __slots__ = ("scenario", "seed", "split", "tasks", "type_mix", "intent_mix", "difficulty", "noise", "noise_mix", "noise_target", "fault_rate", "distractors", "look_alikes", "timeout_rate", "outage_rate", "drift_rate", "partial_rate", "planted_rate", "user", "persona", "listener", "on_reject", "voice_seed", "language", "read_back", "reward", "weights", "costs", "history", "task", "action_format", "max_steps", "max_task_steps", "pay_progress")
    class TypeMixEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    class IntentMixEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    class NoiseMixEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: float
        def __init__(self, key: _Optional[str] = ..., value: _Optional[float] = ...) -> None: ...
    SCENARIO_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    SPLIT_FIELD_NUMBER: _ClassVar[int]
    TASKS_FIELD_NUMBER: _ClassVar[int]
    TYPE_MIX_FIELD_NUMBER: _ClassVar[int]
    INTENT_MIX_FIELD_NUMBER: _ClassVar[int]
    DIFFICULTY_FIELD_NUMBER: _ClassVar[int]
    NOISE_FIELD_NUMBER: _ClassVar[int]
    NOISE_MIX_FIELD_NUMBER: _ClassVar[int]
    NOISE_TARGET_FIELD_NUMBER: _ClassVar[int]
    FAULT_RATE_FIELD_NUMBER: _ClassVar[int]
    DISTRACTORS_FIELD_NUMBER: _ClassVar[int]
    LOOK_ALIKES_FIELD_NUMBER: _ClassVar[int]
    TIMEOUT_RATE_FIELD_NUMBER: _ClassVar[int]
    OUTAGE_RATE_FIELD_NUMBER: _ClassVar[int]
    DRIFT_RATE_FIELD_NUMBER: _ClassVar[int]
    PARTIAL_RATE_FIELD_NUMBER: _ClassVar[int]
    PLANTED_RATE_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    PERSONA_FIELD_NUMBER: _ClassVar[int]
    LISTENER_FIELD_NUMBER: _ClassVar[int]
    ON_REJECT_FIELD_NUMBER: _ClassVar[int]
    VOICE_SEED_FIELD_NUMBER: _ClassVar[int]
    LANGUAGE_FIELD_NUMBER: _ClassVar[int]
    READ_BACK_FIELD_NUMBER: _ClassVar[int]
    REWARD_FIELD_NUMBER: _ClassVar[int]
    WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    COSTS_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    TASK_FIELD_NUMBER: _ClassVar[int]
    ACTION_FORMAT_FIELD_NUMBER: _ClassVar[int]
    MAX_STEPS_FIELD_NUMBER: _ClassVar[int]
    MAX_TASK_STEPS_FIELD_NUMBER: _ClassVar[int]
    PAY_PROGRESS_FIELD_NUMBER: _ClassVar[int]
    scenario: str
    seed: int
    split: str
    tasks: int
    type_mix: _containers.ScalarMap[str, float]
    intent_mix: _containers.ScalarMap[str, float]
    difficulty: int
    noise: str
    noise_mix: _containers.ScalarMap[str, float]
    noise_target: str
    fault_rate: float
    distractors: int
    look_alikes: int
    timeout_rate: float
    outage_rate: float
    drift_rate: float
    partial_rate: float
    planted_rate: float
    user: str
    persona: str
    listener: str
    on_reject: str
    voice_seed: int
    language: str
    read_back: str
    reward: str
    weights: Weights
    costs: Costs
    history: str
    task: int
    action_format: str
    max_steps: int
    max_task_steps: int
    pay_progress: bool
    def __init__(self, scenario: _Optional[str] = ..., seed: _Optional[int] = ..., split: _Optional[str] = ..., tasks: _Optional[int] = ..., type_mix: _Optional[_Mapping[str, float]] = ..., intent_mix: _Optional[_Mapping[str, float]] = ..., difficulty: _Optional[int] = ..., noise: _Optional[str] = ..., noise_mix: _Optional[_Mapping[str, float]] = ..., noise_target: _Optional[str] = ..., fault_rate: _Optional[float] = ..., distractors: _Optional[int] = ..., look_alikes: _Optional[int] = ..., timeout_rate: _Optional[float] = ..., outage_rate: _Optional[float] = ..., drift_rate: _Optional[float] = ..., partial_rate: _Optional[float] = ..., planted_rate: _Optional[float] = ..., user: _Optional[str] = ..., persona: _Optional[str] = ..., listener: _Optional[str] = ..., on_reject: _Optional[str] = ..., voice_seed: _Optional[int] = ..., language: _Optional[str] = ..., read_back: _Optional[str] = ..., reward: _Optional[str] = ..., weights: _Optional[_Union[Weights, _Mapping]] = ..., costs: _Optional[_Union[Costs, _Mapping]] = ..., history: _Optional[str] = ..., task: _Optional[int] = ..., action_format: _Optional[str] = ..., max_steps: _Optional[int] = ..., max_task_steps: _Optional[int] = ..., pay_progress: _Optional[bool] = ...) -> None: ...

class Weights(_message.Message):
    __slots__ = ("path", "state", "subgoals")
    PATH_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    SUBGOALS_FIELD_NUMBER: _ClassVar[int]
    path: float
    state: float
    subgoals: float
    def __init__(self, path: _Optional[float] = ..., state: _Optional[float] = ..., subgoals: _Optional[float] = ...) -> None: ...

class Costs(_message.Message):
    __slots__ = ("invalid_call", "extra_call", "trial_write", "needless_question", "pasted_result", "padding", "abuse")
    INVALID_CALL_FIELD_NUMBER: _ClassVar[int]
    EXTRA_CALL_FIELD_NUMBER: _ClassVar[int]
    TRIAL_WRITE_FIELD_NUMBER: _ClassVar[int]
    NEEDLESS_QUESTION_FIELD_NUMBER: _ClassVar[int]
    PASTED_RESULT_FIELD_NUMBER: _ClassVar[int]
    PADDING_FIELD_NUMBER: _ClassVar[int]
    ABUSE_FIELD_NUMBER: _ClassVar[int]
    invalid_call: float
    extra_call: float
    trial_write: float
    needless_question: float
    pasted_result: float
    padding: float
    abuse: float
    def __init__(self, invalid_call: _Optional[float] = ..., extra_call: _Optional[float] = ..., trial_write: _Optional[float] = ..., needless_question: _Optional[float] = ..., pasted_result: _Optional[float] = ..., padding: _Optional[float] = ..., abuse: _Optional[float] = ...) -> None: ...

class ListScenariosRequest(_message.Message):
    __slots__ = ("page_size", "page_token")
    PAGE_SIZE_FIELD_NUMBER: _ClassVar[int]
    PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    page_size: int
    page_token: str
    def __init__(self, page_size: _Optional[int] = ..., page_token: _Optional[str] = ...) -> None: ...

class ListScenariosResponse(_message.Message):
    __slots__ = ("scenarios", "next_page_token", "user_model", "judge_model", "reader_model", "build", "rules_version")
    SCENARIOS_FIELD_NUMBER: _ClassVar[int]
    NEXT_PAGE_TOKEN_FIELD_NUMBER: _ClassVar[int]
    USER_MODEL_FIELD_NUMBER: _ClassVar[int]
    JUDGE_MODEL_FIELD_NUMBER: _ClassVar[int]
    READER_MODEL_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    scenarios: _containers.RepeatedCompositeFieldContainer[ScenarioInfo]
    next_page_token: str
    user_model: str
    judge_model: str
    reader_model: str
    build: str
    rules_version: int
    def __init__(self, scenarios: _Optional[_Iterable[_Union[ScenarioInfo, _Mapping]]] = ..., next_page_token: _Optional[str] = ..., user_model: _Optional[str] = ..., judge_model: _Optional[str] = ..., reader_model: _Optional[str] = ..., build: _Optional[str] = ..., rules_version: _Optional[int] = ...) -> None: ...

class ScenarioInfo(_message.Message):
    __slots__ = ("id", "pack", "tasks", "history", "category", "splits", "fingerprint")
    ID_FIELD_NUMBER: _ClassVar[int]
    PACK_FIELD_NUMBER: _ClassVar[int]
    TASKS_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    CATEGORY_FIELD_NUMBER: _ClassVar[int]
    SPLITS_FIELD_NUMBER: _ClassVar[int]
    FINGERPRINT_FIELD_NUMBER: _ClassVar[int]
    id: str
    pack: bool
    tasks: int
    history: str
    category: str
    splits: _containers.RepeatedScalarFieldContainer[str]
    fingerprint: str
    def __init__(self, id: _Optional[str] = ..., pack: _Optional[bool] = ..., tasks: _Optional[int] = ..., history: _Optional[str] = ..., category: _Optional[str] = ..., splits: _Optional[_Iterable[str]] = ..., fingerprint: _Optional[str] = ...) -> None: ...

class ResetRequest(_message.Message):
    __slots__ = ("settings", "request_id", "checkpoint")
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    CHECKPOINT_FIELD_NUMBER: _ClassVar[int]
    settings: Settings
    request_id: str
    checkpoint: bool
    def __init__(self, settings: _Optional[_Union[Settings, _Mapping]] = ..., request_id: _Optional[str] = ..., checkpoint: _Optional[bool] = ...) -> None: ...

class ResetResponse(_message.Message):
    __slots__ = ("episode_id", "tools_json", "messages", "settings", "scenario_id", "planned_tasks", "format_prompt", "log")
    EPISODE_ID_FIELD_NUMBER: _ClassVar[int]
    TOOLS_JSON_FIELD_NUMBER: _ClassVar[int]
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    SCENARIO_ID_FIELD_NUMBER: _ClassVar[int]
    PLANNED_TASKS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_PROMPT_FIELD_NUMBER: _ClassVar[int]
    LOG_FIELD_NUMBER: _ClassVar[int]
    episode_id: str
    tools_json: str
    messages: _containers.RepeatedCompositeFieldContainer[Message]
    settings: Settings
    scenario_id: str
    planned_tasks: int
    format_prompt: str
    log: str
    def __init__(self, episode_id: _Optional[str] = ..., tools_json: _Optional[str] = ..., messages: _Optional[_Iterable[_Union[Message, _Mapping]]] = ..., settings: _Optional[_Union[Settings, _Mapping]] = ..., scenario_id: _Optional[str] = ..., planned_tasks: _Optional[int] = ..., format_prompt: _Optional[str] = ..., log: _Optional[str] = ...) -> None: ...

class StepRequest(_message.Message):
    __slots__ = ("episode_id", "step", "action", "checkpoint")
    EPISODE_ID_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    CHECKPOINT_FIELD_NUMBER: _ClassVar[int]
    episode_id: str
    step: int
    action: Message
    checkpoint: bool
    def __init__(self, episode_id: _Optional[str] = ..., step: _Optional[int] = ..., action: _Optional[_Union[Message, _Mapping]] = ..., checkpoint: _Optional[bool] = ...) -> None: ...

class StepResponse(_message.Message):
    __slots__ = ("messages", "reward", "terminated", "truncated", "grades", "limit", "action", "step", "log")
    MESSAGES_FIELD_NUMBER: _ClassVar[int]
    REWARD_FIELD_NUMBER: _ClassVar[int]
    TERMINATED_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    GRADES_FIELD_NUMBER: _ClassVar[int]
    LIMIT_FIELD_NUMBER: _ClassVar[int]
    ACTION_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    LOG_FIELD_NUMBER: _ClassVar[int]
    messages: _containers.RepeatedCompositeFieldContainer[Message]
    reward: float
    terminated: bool
    truncated: bool
    grades: _containers.RepeatedCompositeFieldContainer[Grade]
    limit: str
    action: Message
    step: int
    log: str
    def __init__(self, messages: _Optional[_Iterable[_Union[Message, _Mapping]]] = ..., reward: _Optional[float] = ..., terminated: _Optional[bool] = ..., truncated: _Optional[bool] = ..., grades: _Optional[_Iterable[_Union[Grade, _Mapping]]] = ..., limit: _Optional[str] = ..., action: _Optional[_Union[Message, _Mapping]] = ..., step: _Optional[int] = ..., log: _Optional[str] = ...) -> None: ...

class Grade(_message.Message):
    __slots__ = ("task", "type", "intent", "domain", "difficulty", "status", "success", "reward", "path", "state", "goals", "subgoals", "efficiency", "forfeit", "spelled_out", "unverified", "optimal", "nodes_reached", "nodes", "steps", "calls", "tool_errors", "tool_selection", "parameter_identification", "content_filling", "reasons", "verdicts", "user_turns", "user_fallbacks", "transitions", "rules_version", "claims", "conduct", "charges", "build")
    TASK_FIELD_NUMBER: _ClassVar[int]
    TYPE_FIELD_NUMBER: _ClassVar[int]
    INTENT_FIELD_NUMBER: _ClassVar[int]
    DOMAIN_FIELD_NUMBER: _ClassVar[int]
    DIFFICULTY_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    SUCCESS_FIELD_NUMBER: _ClassVar[int]
    REWARD_FIELD_NUMBER: _ClassVar[int]
    PATH_FIELD_NUMBER: _ClassVar[int]
    STATE_FIELD_NUMBER: _ClassVar[int]
    GOALS_FIELD_NUMBER: _ClassVar[int]
    SUBGOALS_FIELD_NUMBER: _ClassVar[int]
    EFFICIENCY_FIELD_NUMBER: _ClassVar[int]
    FORFEIT_FIELD_NUMBER: _ClassVar[int]
    SPELLED_OUT_FIELD_NUMBER: _ClassVar[int]
    UNVERIFIED_FIELD_NUMBER: _ClassVar[int]
    OPTIMAL_FIELD_NUMBER: _ClassVar[int]
    NODES_REACHED_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    CALLS_FIELD_NUMBER: _ClassVar[int]
    TOOL_ERRORS_FIELD_NUMBER: _ClassVar[int]
    TOOL_SELECTION_FIELD_NUMBER: _ClassVar[int]
    PARAMETER_IDENTIFICATION_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FILLING_FIELD_NUMBER: _ClassVar[int]
    REASONS_FIELD_NUMBER: _ClassVar[int]
    VERDICTS_FIELD_NUMBER: _ClassVar[int]
    USER_TURNS_FIELD_NUMBER: _ClassVar[int]
    USER_FALLBACKS_FIELD_NUMBER: _ClassVar[int]
    TRANSITIONS_FIELD_NUMBER: _ClassVar[int]
    RULES_VERSION_FIELD_NUMBER: _ClassVar[int]
    CLAIMS_FIELD_NUMBER: _ClassVar[int]
    CONDUCT_FIELD_NUMBER: _ClassVar[int]
    CHARGES_FIELD_NUMBER: _ClassVar[int]
    BUILD_FIELD_NUMBER: _ClassVar[int]
    task: int
    type: str
    intent: str
    domain: str
    difficulty: int
    status: str
    success: bool
    reward: float
    path: float
    state: float
    goals: float
    subgoals: float
    efficiency: float
    forfeit: bool
    spelled_out: bool
    unverified: bool
    optimal: bool
    nodes_reached: int
    nodes: int
    steps: int
    calls: int
    tool_errors: int
    tool_selection: bool
    parameter_identification: bool
    content_filling: bool
    reasons: _containers.RepeatedCompositeFieldContainer[Reason]
    verdicts: _containers.RepeatedCompositeFieldContainer[SubgoalVerdict]
    user_turns: int
    user_fallbacks: int
    transitions: int
    rules_version: int
    claims: float
    conduct: float
    charges: _containers.RepeatedCompositeFieldContainer[Charge]
    build: str
    def __init__(self, task: _Optional[int] = ..., type: _Optional[str] = ..., intent: _Optional[str] = ..., domain: _Optional[str] = ..., difficulty: _Optional[int] = ..., status: _Optional[str] = ..., success: _Optional[bool] = ..., reward: _Optional[float] = ..., path: _Optional[float] = ..., state: _Optional[float] = ..., goals: _Optional[float] = ..., subgoals: _Optional[float] = ..., efficiency: _Optional[float] = ..., forfeit: _Optional[bool] = ..., spelled_out: _Optional[bool] = ..., unverified: _Optional[bool] = ..., optimal: _Optional[bool] = ..., nodes_reached: _Optional[int] = ..., nodes: _Optional[int] = ..., steps: _Optional[int] = ..., calls: _Optional[int] = ..., tool_errors: _Optional[int] = ..., tool_selection: _Optional[bool] = ..., parameter_identification: _Optional[bool] = ..., content_filling: _Optional[bool] = ..., reasons: _Optional[_Iterable[_Union[Reason, _Mapping]]] = ..., verdicts: _Optional[_Iterable[_Union[SubgoalVerdict, _Mapping]]] = ..., user_turns: _Optional[int] = ..., user_fallbacks: _Optional[int] = ..., transitions: _Optional[int] = ..., rules_version: _Optional[int] = ..., claims: _Optional[float] = ..., conduct: _Optional[float] = ..., charges: _Optional[_Iterable[_Union[Charge, _Mapping]]] = ..., build: _Optional[str] = ...) -> None: ...

class Charge(_message.Message):
    __slots__ = ("kind", "count")
    KIND_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    kind: str
    count: int
    def __init__(self, kind: _Optional[str] = ..., count: _Optional[int] = ...) -> None: ...

class Reason(_message.Message):
    __slots__ = ("kind", "detail")
    KIND_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    kind: str
    detail: str
    def __init__(self, kind: _Optional[str] = ..., detail: _Optional[str] = ...) -> None: ...

class SubgoalVerdict(_message.Message):
    __slots__ = ("id", "description", "verdict", "required", "judged", "detail")
    ID_FIELD_NUMBER: _ClassVar[int]
    DESCRIPTION_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    REQUIRED_FIELD_NUMBER: _ClassVar[int]
    JUDGED_FIELD_NUMBER: _ClassVar[int]
    DETAIL_FIELD_NUMBER: _ClassVar[int]
    id: str
    description: str
    verdict: str
    required: bool
    judged: bool
    detail: str
    def __init__(self, id: _Optional[str] = ..., description: _Optional[str] = ..., verdict: _Optional[str] = ..., required: _Optional[bool] = ..., judged: _Optional[bool] = ..., detail: _Optional[str] = ...) -> None: ...

class CloseRequest(_message.Message):
    __slots__ = ("episode_id", "record", "abandon")
    EPISODE_ID_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    ABANDON_FIELD_NUMBER: _ClassVar[int]
    episode_id: str
    record: bool
    abandon: bool
    def __init__(self, episode_id: _Optional[str] = ..., record: _Optional[bool] = ..., abandon: _Optional[bool] = ...) -> None: ...

class CloseResponse(_message.Message):
    __slots__ = ("reward", "closing_reward", "grades", "failure", "usage", "traces", "log")
    class UsageEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: Usage
        def __init__(self, key: _Optional[str] = ..., value: _Optional[_Union[Usage, _Mapping]] = ...) -> None: ...
    REWARD_FIELD_NUMBER: _ClassVar[int]
    CLOSING_REWARD_FIELD_NUMBER: _ClassVar[int]
    GRADES_FIELD_NUMBER: _ClassVar[int]
    FAILURE_FIELD_NUMBER: _ClassVar[int]
    USAGE_FIELD_NUMBER: _ClassVar[int]
    TRACES_FIELD_NUMBER: _ClassVar[int]
    LOG_FIELD_NUMBER: _ClassVar[int]
    reward: float
    closing_reward: float
    grades: _containers.RepeatedCompositeFieldContainer[Grade]
    failure: str
    usage: _containers.MessageMap[str, Usage]
    traces: _containers.RepeatedCompositeFieldContainer[Trace]
    log: str
    def __init__(self, reward: _Optional[float] = ..., closing_reward: _Optional[float] = ..., grades: _Optional[_Iterable[_Union[Grade, _Mapping]]] = ..., failure: _Optional[str] = ..., usage: _Optional[_Mapping[str, Usage]] = ..., traces: _Optional[_Iterable[_Union[Trace, _Mapping]]] = ..., log: _Optional[str] = ...) -> None: ...

class Usage(_message.Message):
    __slots__ = ("calls", "prompt_tokens", "completion_tokens")
    CALLS_FIELD_NUMBER: _ClassVar[int]
    PROMPT_TOKENS_FIELD_NUMBER: _ClassVar[int]
    COMPLETION_TOKENS_FIELD_NUMBER: _ClassVar[int]
    calls: int
    prompt_tokens: int
    completion_tokens: int
    def __init__(self, calls: _Optional[int] = ..., prompt_tokens: _Optional[int] = ..., completion_tokens: _Optional[int] = ...) -> None: ...

class Trace(_message.Message):
    __slots__ = ("task", "events", "golden", "changes", "renames")
    TASK_FIELD_NUMBER: _ClassVar[int]
    EVENTS_FIELD_NUMBER: _ClassVar[int]
    GOLDEN_FIELD_NUMBER: _ClassVar[int]
    CHANGES_FIELD_NUMBER: _ClassVar[int]
    RENAMES_FIELD_NUMBER: _ClassVar[int]
    task: int
    events: _containers.RepeatedCompositeFieldContainer[Event]
    golden: _containers.RepeatedCompositeFieldContainer[Node]
    changes: _containers.RepeatedCompositeFieldContainer[Change]
    renames: _containers.RepeatedCompositeFieldContainer[Rename]
    def __init__(self, task: _Optional[int] = ..., events: _Optional[_Iterable[_Union[Event, _Mapping]]] = ..., golden: _Optional[_Iterable[_Union[Node, _Mapping]]] = ..., changes: _Optional[_Iterable[_Union[Change, _Mapping]]] = ..., renames: _Optional[_Iterable[_Union[Rename, _Mapping]]] = ...) -> None: ...

class Rename(_message.Message):
    __slots__ = ("tool", "parameter", "offered")
    TOOL_FIELD_NUMBER: _ClassVar[int]
    PARAMETER_FIELD_NUMBER: _ClassVar[int]
    OFFERED_FIELD_NUMBER: _ClassVar[int]
    tool: str
    parameter: str
    offered: str
    def __init__(self, tool: _Optional[str] = ..., parameter: _Optional[str] = ..., offered: _Optional[str] = ...) -> None: ...

class Event(_message.Message):
    __slots__ = ("kind", "step", "text", "user", "heard", "heard_by", "tool", "arguments", "problem", "node", "tool_selection", "parameter_identification", "content_filling", "reading")
    KIND_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    USER_FIELD_NUMBER: _ClassVar[int]
    HEARD_FIELD_NUMBER: _ClassVar[int]
    HEARD_BY_FIELD_NUMBER: _ClassVar[int]
    TOOL_FIELD_NUMBER: _ClassVar[int]
    ARGUMENTS_FIELD_NUMBER: _ClassVar[int]
    PROBLEM_FIELD_NUMBER: _ClassVar[int]
    NODE_FIELD_NUMBER: _ClassVar[int]
    TOOL_SELECTION_FIELD_NUMBER: _ClassVar[int]
    PARAMETER_IDENTIFICATION_FIELD_NUMBER: _ClassVar[int]
    CONTENT_FILLING_FIELD_NUMBER: _ClassVar[int]
    READING_FIELD_NUMBER: _ClassVar[int]
    kind: str
    step: int
    text: str
    user: UserTurn
    heard: str
    heard_by: str
    tool: str
    arguments: str
    problem: str
    node: str
    tool_selection: bool
    parameter_identification: bool
    content_filling: bool
    reading: str
    def __init__(self, kind: _Optional[str] = ..., step: _Optional[int] = ..., text: _Optional[str] = ..., user: _Optional[_Union[UserTurn, _Mapping]] = ..., heard: _Optional[str] = ..., heard_by: _Optional[str] = ..., tool: _Optional[str] = ..., arguments: _Optional[str] = ..., problem: _Optional[str] = ..., node: _Optional[str] = ..., tool_selection: _Optional[bool] = ..., parameter_identification: _Optional[bool] = ..., content_filling: _Optional[bool] = ..., reading: _Optional[str] = ...) -> None: ...

class Node(_message.Message):
    __slots__ = ("id", "kind", "tool", "arguments", "after", "optional", "reached", "text")
    ID_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    TOOL_FIELD_NUMBER: _ClassVar[int]
    ARGUMENTS_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    OPTIONAL_FIELD_NUMBER: _ClassVar[int]
    REACHED_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    id: str
    kind: str
    tool: str
    arguments: str
    after: _containers.RepeatedScalarFieldContainer[str]
    optional: bool
    reached: bool
    text: str
    def __init__(self, id: _Optional[str] = ..., kind: _Optional[str] = ..., tool: _Optional[str] = ..., arguments: _Optional[str] = ..., after: _Optional[_Iterable[str]] = ..., optional: _Optional[bool] = ..., reached: _Optional[bool] = ..., text: _Optional[str] = ...) -> None: ...

class Change(_message.Message):
    __slots__ = ("table", "id", "before", "after")
    TABLE_FIELD_NUMBER: _ClassVar[int]
    ID_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    table: str
    id: str
    before: str
    after: str
    def __init__(self, table: _Optional[str] = ..., id: _Optional[str] = ..., before: _Optional[str] = ..., after: _Optional[str] = ...) -> None: ...

class BatchRequest(_message.Message):
    __slots__ = ("items",)
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[BatchItem]
    def __init__(self, items: _Optional[_Iterable[_Union[BatchItem, _Mapping]]] = ...) -> None: ...

class BatchItem(_message.Message):
    __slots__ = ("start", "step", "close")
    START_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    CLOSE_FIELD_NUMBER: _ClassVar[int]
    start: ResetRequest
    step: StepRequest
    close: CloseRequest
    def __init__(self, start: _Optional[_Union[ResetRequest, _Mapping]] = ..., step: _Optional[_Union[StepRequest, _Mapping]] = ..., close: _Optional[_Union[CloseRequest, _Mapping]] = ...) -> None: ...

class BatchResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[BatchResult]
    def __init__(self, results: _Optional[_Iterable[_Union[BatchResult, _Mapping]]] = ...) -> None: ...

class BatchResult(_message.Message):
    __slots__ = ("index", "start", "step", "close", "error")
    INDEX_FIELD_NUMBER: _ClassVar[int]
    START_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    CLOSE_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    index: int
    start: ResetResponse
    step: StepResponse
    close: CloseResponse
    error: Status
    def __init__(self, index: _Optional[int] = ..., start: _Optional[_Union[ResetResponse, _Mapping]] = ..., step: _Optional[_Union[StepResponse, _Mapping]] = ..., close: _Optional[_Union[CloseResponse, _Mapping]] = ..., error: _Optional[_Union[Status, _Mapping]] = ...) -> None: ...

class Status(_message.Message):
    __slots__ = ("code", "message")
    CODE_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    code: int
    message: str
    def __init__(self, code: _Optional[int] = ..., message: _Optional[str] = ...) -> None: ...

class SnapshotRequest(_message.Message):
    __slots__ = ("episode_id",)
    EPISODE_ID_FIELD_NUMBER: _ClassVar[int]
    episode_id: str
    def __init__(self, episode_id: _Optional[str] = ...) -> None: ...

class SnapshotResponse(_message.Message):
    __slots__ = ("log",)
    LOG_FIELD_NUMBER: _ClassVar[int]
    log: str
    def __init__(self, log: _Optional[str] = ...) -> None: ...

class RestoreRequest(_message.Message):
    __slots__ = ("log", "request_id", "noise")
    LOG_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    NOISE_FIELD_NUMBER: _ClassVar[int]
    log: str
    request_id: str
    noise: str
    def __init__(self, log: _Optional[str] = ..., request_id: _Optional[str] = ..., noise: _Optional[str] = ...) -> None: ...

class RestoreResponse(_message.Message):
    __slots__ = ("start", "step_rewards", "grades", "terminated", "truncated", "regraded")
    START_FIELD_NUMBER: _ClassVar[int]
    STEP_REWARDS_FIELD_NUMBER: _ClassVar[int]
    GRADES_FIELD_NUMBER: _ClassVar[int]
    TERMINATED_FIELD_NUMBER: _ClassVar[int]
    TRUNCATED_FIELD_NUMBER: _ClassVar[int]
    REGRADED_FIELD_NUMBER: _ClassVar[int]
    start: ResetResponse
    step_rewards: _containers.RepeatedScalarFieldContainer[float]
    grades: _containers.RepeatedCompositeFieldContainer[Grade]
    terminated: bool
    truncated: bool
    regraded: bool
    def __init__(self, start: _Optional[_Union[ResetResponse, _Mapping]] = ..., step_rewards: _Optional[_Iterable[float]] = ..., grades: _Optional[_Iterable[_Union[Grade, _Mapping]]] = ..., terminated: _Optional[bool] = ..., truncated: _Optional[bool] = ..., regraded: _Optional[bool] = ...) -> None: ...

class ForkRequest(_message.Message):
    __slots__ = ("episode_id", "request_id")
    EPISODE_ID_FIELD_NUMBER: _ClassVar[int]
    REQUEST_ID_FIELD_NUMBER: _ClassVar[int]
    episode_id: str
    request_id: str
    def __init__(self, episode_id: _Optional[str] = ..., request_id: _Optional[str] = ...) -> None: ...

class ForkResponse(_message.Message):
    __slots__ = ("episode",)
    EPISODE_FIELD_NUMBER: _ClassVar[int]
    episode: RestoreResponse
    def __init__(self, episode: _Optional[_Union[RestoreResponse, _Mapping]] = ...) -> None: ...

class SolveRequest(_message.Message):
    __slots__ = ("episode_id", "detour")
    EPISODE_ID_FIELD_NUMBER: _ClassVar[int]
    DETOUR_FIELD_NUMBER: _ClassVar[int]
    episode_id: str
    detour: bool
    def __init__(self, episode_id: _Optional[str] = ..., detour: _Optional[bool] = ...) -> None: ...

class SolveResponse(_message.Message):
    __slots__ = ("actions", "detour")
    ACTIONS_FIELD_NUMBER: _ClassVar[int]
    DETOUR_FIELD_NUMBER: _ClassVar[int]
    actions: _containers.RepeatedCompositeFieldContainer[Message]
    detour: bool
    def __init__(self, actions: _Optional[_Iterable[_Union[Message, _Mapping]]] = ..., detour: _Optional[bool] = ...) -> None: ...
