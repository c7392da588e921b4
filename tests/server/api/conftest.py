import pytest

from proofpass.server.core.tokens import create_token


@pytest.fixture
def token(project):
    project.base_url = "http://127.0.0.1:8250"
    project.save()
    return create_token(project, "ci", "ada")
