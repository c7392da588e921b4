import pytest
from club import PASSWORD, TOTP_KEY, running_club
from spec.doc_examples import save_examples

from proofpass.spec.loading import load_specs
from proofpass.spec.project import ProjectChoice


@pytest.fixture
def club():
    with running_club() as club:
        yield club


@pytest.fixture
def manual(runner, club):
    """Runs an example of the manual by its file name, or a spec's text beside those examples."""
    for page in ("logins.md", "values.md"):
        save_examples(page, runner.folder)

    def run(spec, password=PASSWORD, **options):
        path = runner.folder / (spec if spec.endswith(".yaml") else "written.yaml")
        if not spec.endswith(".yaml"):
            path.write_text(spec)
        environ = {"CLUB_PASSWORD": password, "CLUB_TOTP_KEY": TOTP_KEY}
        (loaded,) = load_specs([path], base_url=club.url, overrides={}, environ=environ, project=ProjectChoice())
        return runner.run_loaded(loaded, **options)

    return run
