"""Starts llama.cpp on a GGUF file, lets it drive the demo shop's cases, and stops it.

Usage: python -m evaluation.small_model.serve LLAMA_SERVER FILE [options of evaluation.demo_shop]
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from evaluation import demo_shop

_START_SECONDS = 60
# Greedy decoding, so that the figures repeat.
_OPTIONS = ("--threads", "1", "--parallel", "1", "--ctx-size", "4096", "--temp", "0")


@contextmanager
def llama_server(program: str, model: Path) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", model.with_suffix(".log")
    command = [program, "--model", str(model), "--host", "127.0.0.1", "--port", str(port), *_OPTIONS]
    with log.open("wb") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            deadline = time.monotonic() + _START_SECONDS
            while not _is_ready(url):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"{program} did not start. See {log}.")
                time.sleep(0.2)
            yield url
        finally:
            server.terminate()


def _is_ready(url: str) -> bool:
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/health").is_success
    return False


def main(program: str, file: str, *options: str) -> int:
    if not shutil.which(program):
        sys.exit(f"There is no {program}. Install llama.cpp from conda-forge, and name it: make LLAMA_SERVER=PATH")
    with llama_server(program, Path(file)) as url:
        os.environ.update(OPENAI_BASE_URL=f"{url}/v1", OPENAI_API_KEY="")
        return demo_shop.main(["--model", f"openai:{Path(file).stem}", "--pilot", "model", "--workers", "1", *options])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
