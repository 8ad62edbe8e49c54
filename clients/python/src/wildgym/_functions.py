"""Turns Python functions into the function list that `wildgym domain import` reads."""

from __future__ import annotations

import inspect
import json
import os
import types
import typing
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from wildgym._errors import UsageError


def function_list(
    functions: Iterable[Callable[..., Any]] | types.ModuleType,
    path: str | os.PathLike[str] | None = None,
) -> list[dict[str, Any]]:
    """Describe functions as OpenAI tools, and write them to `path` as JSON if it is given.

    Parameters come from signatures, and descriptions from docstrings in any common style. A
    return type that has fields becomes `returns`. A module stands for the public functions that
    it defines. No function is called. It needs `pip install wildgym[functions]`.
    """
    if isinstance(functions, types.ModuleType):
        functions = _public_functions(functions)
    listed = typing.cast("Iterable[Callable[..., Any]]", functions)
    tools = [{"type": "function", "function": _describe(function)} for function in listed]
    if path is not None:
        text = json.dumps(tools, indent=2, ensure_ascii=False) + "\n"
        Path(path).write_text(text, encoding="utf-8")
    return tools


def _public_functions(module: types.ModuleType) -> list[Callable[..., Any]]:
    return [
        value
        for name, value in vars(module).items()
        if inspect.isfunction(inspect.unwrap(value))
        and value.__module__ == module.__name__
        and not name.startswith("_")
    ]


def _describe(function: Callable[..., Any]) -> dict[str, Any]:
    try:
        import docstring_parser
        import pydantic
    except ImportError as error:
        raise UsageError("function_list needs: pip install 'wildgym[functions]'") from error

    name = getattr(function, "__name__", "")
    if not name.isidentifier():
        raise UsageError(f"{function!r} has no name; define it with def")
    doc = docstring_parser.parse(inspect.getdoc(function) or "")
    try:
        hints = typing.get_type_hints(function, include_extras=True)
        parameters = pydantic.create_model(name, **_fields(function, hints)).model_json_schema()
    except (NameError, pydantic.PydanticUserError) as error:
        raise UsageError(f"the types of {name} have no JSON Schema: {error}") from error
    for entry in doc.params:
        if entry.arg_name in parameters["properties"] and entry.description:
            parameters["properties"][entry.arg_name].setdefault("description", entry.description)
    description = " ".join(filter(None, [doc.short_description, doc.long_description]))
    tool = {"name": name, "description": description, "parameters": parameters}
    try:
        result = pydantic.TypeAdapter(hints.get("return", Any)).json_schema(mode="serialization")
    except pydantic.PydanticUserError:
        return tool  # the import makes a result up, and says so
    if "properties" in result or "$defs" in result:
        tool["returns"] = result
    return tool


def _fields(function: Callable[..., Any], hints: dict[str, Any]) -> dict[str, Any]:
    """Return a model's fields. Aliases let a parameter have a name that pydantic reserves."""
    import pydantic

    fields: dict[str, Any] = {}
    for p in inspect.signature(function).parameters.values():
        if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            continue
        aliased: Any = typing.Annotated[hints.get(p.name, Any), pydantic.Field(alias=p.name)]
        fields[f"p{len(fields)}"] = (aliased, ... if p.default is p.empty else p.default)
    return fields
