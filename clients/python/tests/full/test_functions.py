import dataclasses
import json
import socket
import sys
from pathlib import Path
from typing import Literal

import pytest

import wildgym


@dataclasses.dataclass
class Forecast:
    high: float
    sky: Literal["clear", "rain"]


def get_forecast(city: str, days: int = 1, schema: str | None = None, **rest: str) -> Forecast:
    """Get the forecast for a city.

    Args:
        city: The city's name.
        days: How far ahead.
    """
    raise AssertionError("it must not be called")


def test_signature_docstring_and_result_are_described(tmp_path: Path) -> None:
    tools = wildgym.function_list([get_forecast], tmp_path / "tools.json")

    assert json.loads((tmp_path / "tools.json").read_text()) == tools
    tool = tools[0]["function"]
    properties = tool["parameters"]["properties"]
    assert (tool["name"], tool["description"]) == ("get_forecast", "Get the forecast for a city.")
    assert list(properties) == ["city", "days", "schema"]
    assert tool["parameters"]["required"] == ["city"]
    assert properties["city"]["description"] == "The city's name."
    assert (properties["days"]["type"], properties["days"]["default"]) == ("integer", 1)
    assert tool["returns"]["properties"]["sky"]["enum"] == ["clear", "rain"]


def test_a_module_gives_its_own_public_functions() -> None:
    module = type(sys)(__name__)
    vars(module).update(get_forecast=get_forecast, _hidden=get_forecast, dumps=json.dumps)

    assert [tool["function"]["name"] for tool in wildgym.function_list(module)] == ["get_forecast"]


def test_a_type_with_no_schema_is_refused_by_the_functions_name() -> None:
    def send(connection: socket.socket) -> None: ...

    with pytest.raises(wildgym.UsageError, match="send"):
        wildgym.function_list([send])
