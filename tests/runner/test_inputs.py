from dataclasses import replace

from sample_runs import SPEC

from proofpass.runner.inputs import inputs_of
from proofpass.spec.model import Step
from proofpass.spec.settings import Settings


def test_inputs_are_the_site_the_variables_in_use_and_the_browser():
    spec = replace(
        SPEC,
        base_url="http://app.test/",
        steps=(Step(1, 1, do="Sign up as ${mail}"),),
        variables={"mail": "${user}${uid}@a.test", "user": "ada", "for-another-spec": "hunter2"},
        settings=Settings(locale="de-DE"),
    )
    assert inputs_of(spec) == (
        "base URL=http://app.test",
        "mail=${user}${uid}@a.test",
        "user=ada",
        "browser locale=de-DE",
    )
