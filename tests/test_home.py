import shutil
import subprocess

import pytest

from proofpass.certificate.keys import load_or_create_key
from proofpass.files import write_atomically
from proofpass.home import Home

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def offered_to_git(folder):
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    listing = ["git", "ls-files", "--others", "--exclude-per-directory=.gitignore"]
    return set(subprocess.run(listing, cwd=folder, check=True, capture_output=True, text=True).stdout.split())


def test_git_sees_only_replays_and_baselines(tmp_path):
    home = Home(tmp_path / "home")
    home.prepare()
    load_or_create_key(home)
    for path in (home.run_folder("1") / "report.html", home.replay_folder / "a/b.json", home.path / "baselines/c.png"):
        write_atomically(path, b"")
    assert offered_to_git(tmp_path) == {"home/.gitignore", "home/replay/a/b.json", "home/baselines/c.png"}


def test_a_gitignore_of_the_users_stays_and_the_key_is_ignored_anyway(tmp_path):
    (tmp_path / ".gitignore").write_text("mine\n")
    load_or_create_key(Home(tmp_path))
    assert (tmp_path / ".gitignore").read_text() == "mine\n"
    assert offered_to_git(tmp_path) == {".gitignore"}
