"""What the tests share: a small scenario, its solution, and stand-ins for an LLM and a bad network."""

import contextlib
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import grpc

import wildgym

ROOT = Path(__file__).resolve().parents[3]
LAMPS = Path(__file__).with_name("lamps.yaml")
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def call(name, arguments, **rest):
    return {"role": "assistant", "tool_calls": [{"function": {"name": name, "arguments": arguments}, **rest}]}


def hermes(name, arguments):
    return f"<tool_call>\n{json.dumps({'name': name, 'arguments': arguments})}\n</tool_call>"


SWITCH, LOOK = call("switch_on", '{"lamp": "L1"}'), call("get_lamp", '{"lamp": "L2"}')
SOLUTION = [SWITCH, "L1 is on.", LOOK, "It is 40 watts."]
RAW_SOLUTION = [hermes("switch_on", {"lamp": "L1"}), SOLUTION[1], hermes("get_lamp", {"lamp": "L2"}), SOLUTION[3]]


def solve(episode):
    while not episode.done:
        for action in episode.solve():
            episode.step(action)
    return episode.close()


def play_lamps(client):
    """Is at the top of a module so that a worker process can import it."""
    with client.reset(scenario="lamps") as episode:
        for action in SOLUTION:
            episode.step(action)
    return episode.result.reward


def is_running(pid):
    try:
        os.kill(pid, 0)
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except ProcessLookupError:
        return False
    except FileNotFoundError:
        return not Path("/proc").exists()


def reply(message, finish_reason="stop"):
    """A choice of a chat completion, from a text or an assistant message."""
    message = {"role": "assistant", "content": message} if isinstance(message, str) else message
    return {"index": 0, "message": message, "finish_reason": finish_reason}


def lamp_policy(request):
    """Answers a chat request with the next action of the solution, as text if it offers no tools."""
    text = " ".join(str(message.get("content")) for message in request["messages"])
    step = sum(shown in text for shown in ('"lit":true', "How many watts", '"watts":40'))
    action = (SOLUTION if "tools" in request else RAW_SOLUTION)[step]
    if isinstance(action, dict):
        action = action | {"tool_calls": [{"id": f"call{step:05}", "type": "function", **action["tool_calls"][0]}]}
    return reply(action)


@contextlib.contextmanager
def fake_llm(answer):
    """Serves OpenAI's chat API on loopback.

    `answer(request)` gives a text or a `reply`; or, to fail, an HTTP status or a status and a message.
    """

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            given = answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            if isinstance(given, (int, tuple)):
                status, message = (given, "down") if isinstance(given, int) else given
                body = {"error": {"message": message}}
            else:
                status, body = 200, {"id": "1", "object": "chat.completion", "created": 1, "model": "fake"}
                body["choices"] = [reply(given) if isinstance(given, str) else given]
            with contextlib.suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()


@contextlib.contextmanager
def lossy(env, lose, **options):
    """Gives a client whose requests all reach `env`, but whose reply is lost if `lose(method, request bytes)`."""

    class Relay(grpc.GenericRpcHandler):
        def service(self, details):
            def forward(request, context):
                try:
                    replies = list(channel.unary_stream(details.method)(request))
                except grpc.RpcError as error:
                    context.abort(error.code(), error.details())
                if lose(details.method.rpartition("/")[2], request):
                    context.abort(grpc.StatusCode.UNAVAILABLE, "the reply was lost")
                yield from replies

            return grpc.unary_stream_rpc_method_handler(forward)

    with grpc.insecure_channel(env.address) as channel, ThreadPoolExecutor(8) as pool:
        relay = grpc.server(pool, [Relay()])
        port = relay.add_insecure_port("127.0.0.1:0")
        relay.start()
        try:
            with wildgym.Client(f"127.0.0.1:{port}", **options) as client:
                yield client
        finally:
            relay.stop(0).wait()


def spell(tokenizer, text):
    """Samples a turn one character at a time, which no tokenizer would make of the same text."""
    return [token for character in text for token in tokenizer.encode(character)] + [tokenizer.eos_token_id]


def unmasked(ids, mask):
    return [int(token) for token, own in zip(ids, mask, strict=True) if own]
