"""Runs the demo shop's cases with a model that has no API: whoever answers the prompts that appear in a folder.

Usage: python -m evaluation.answered_model FOLDER TOKENIZER_JSON [options of evaluation.demo_shop]

It serves OpenAI's protocol on loopback. Each request becomes `N.prompt`, and is answered with the text of `N.answer`.
A request that differs from an earlier one only in the shop's port gets the same answer.
"""

import json
import os
import re
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer

from evaluation import demo_shop
from proofpass.files import write_atomically

_PORT = re.compile(r"(?<=127\.0\.0\.1):\d+")


class Prompts:
    def __init__(self, folder: Path, tokenizer: Tokenizer) -> None:
        self._folder, self._tokenizer = folder, tokenizer
        self._files: dict[str, Path] = {}
        self._lock = threading.Lock()

    def completion(self, request: dict[str, Any]) -> dict[str, Any]:
        system, user = (_text(message["content"]) for message in request["messages"])
        schema = json.dumps(request["response_format"]["json_schema"]["schema"])
        answer = self._answer(f"SYSTEM\n{system}\nSCHEMA\n{schema}\nUSER\n{user}\n")
        tokens = {"prompt_tokens": self._count(system + user), "completion_tokens": self._count(answer)}
        return {"model": request["model"], "choices": [{"message": {"content": answer}}], "usage": tokens}

    def _answer(self, prompt: str) -> str:
        with self._lock:
            file = self._files.setdefault(_PORT.sub("", prompt), self._folder / f"{len(self._files) + 1}.prompt")
            if not file.exists():
                write_atomically(file, prompt.encode())
        while not file.with_suffix(".answer").exists():
            time.sleep(0.1)
        return file.with_suffix(".answer").read_text(encoding="utf-8").strip()

    def _count(self, text: str) -> int:
        return len(self._tokenizer.encode(text))


def _text(content: str | list[dict[str, str]]) -> str:
    return content if isinstance(content, str) else "\n".join(part.get("text", "[a picture]") for part in content)


def main(folder: str, tokenizer: str, *options: str) -> int:
    Path(folder).mkdir()
    prompts = Prompts(Path(folder), Tokenizer.from_file(tokenizer))

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            body = json.dumps(prompts.completion(request)).encode()
            self.send_response_only(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        os.environ.update(OPENAI_BASE_URL=f"http://127.0.0.1:{server.server_port}/v1", OPENAI_API_KEY="")
        return demo_shop.main(["--model", "openai:answered", "--pilot", "model", *options])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
