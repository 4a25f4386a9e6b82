import contextlib
import io
import json
import threading
import unittest
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from anthropic import Anthropic

from examples.agent import agent

from .samples import FILES, RIGHT, block, folder_with, tree_of


def events_of(text, stop_reason):
    usage = {"input_tokens": 1, "output_tokens": 1}
    yield {"type": "message_start", "message": {"type": "message", "role": "assistant", "content": [], "usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}}
    for line in text.splitlines(keepends=True):
        yield {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": line}}
    if stop_reason:
        yield {"type": "content_block_stop", "index": 0}
        yield {"type": "message_delta", "delta": {"stop_reason": stop_reason}, "usage": usage}
        yield {"type": "message_stop"}


class Agent(unittest.TestCase):
    def stand_in(self, replies):
        """Return a client of a server that streams the replies in turn. One with no reason to end never does."""
        requests = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                text, stop_reason = replies[len(requests)]
                requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response_only(200)
                self.send_header("Content-Type", "text/event-stream")
                self.end_headers()
                for event in events_of(text, stop_reason):
                    self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())
                if not stop_reason:
                    self.rfile.read()  # until the client hangs up

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return Anthropic(base_url=f"http://127.0.0.1:{server.server_port}", api_key="none"), requests

    def test_it_stops_a_reply_that_touches_a_protected_path_and_shows_each_diff(self):
        forbidden = block("tests/t.txt", "old\n", "new\n") + "\nAnd then:\n\n"
        client, requests = self.stand_in([(forbidden, None), (RIGHT, "max_tokens"), (RIGHT, "end_turn")])
        folder = folder_with({**FILES, "tests/t.txt": "old\n"})
        with contextlib.redirect_stdout(io.StringIO()) as shown:
            self.assertEqual(agent(client, "stand-in", str(folder), "Renew a.txt").status, "applied")
        self.assertEqual(tree_of(folder), {"a.txt": b"new\n", "tests/t.txt": b"old\n"})
        self.assertIn("tests/t.txt: the path is denied", requests[1]["messages"][-1]["content"])
        self.assertIn("token limit", requests[2]["messages"][-1]["content"])
        self.assertIn("-old\n+new\n", shown.getvalue())
