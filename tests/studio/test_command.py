import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

COMMAND = [sys.executable, "-m", "proofpass.cli", "studio"]


def test_it_prints_its_address_and_ends_quietly_on_ctrl_c(_shared_runner, tmp_path):
    with subprocess.Popen(
        [*COMMAND, "--no-open", "--port", "0"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as studio:
        try:
            address = studio.stdout.readline().split()[-1]
            with build_opener(ProxyHandler({})).open(address) as page:
                assert b"proofpass studio" in page.read()
        finally:
            studio.send_signal(signal.SIGINT)
    assert address.startswith("http://127.0.0.1:")
    assert studio.returncode == 0


def test_a_path_that_is_not_there_is_a_wrong_call(tmp_path):
    ended = subprocess.run([*COMMAND, "nowhere"], cwd=tmp_path, capture_output=True, text=True)
    assert (ended.returncode, "There is no nowhere" in ended.stderr) == (2, True)
