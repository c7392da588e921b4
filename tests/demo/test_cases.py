"""The ground-truth cases keep up with the specs that the shop ships."""

from ruamel.yaml import YAML

from evaluation.demo_scripts import CASES
from proofpass.demo import SPECS
from proofpass.demo.builds import Build
from proofpass.demo.users import FAULTY_USERS, PASSWORD, User

VARS_BY_SPEC = {path.name: YAML(typ="safe").load(path).get("vars", {}) for path in SPECS.glob("*.yaml")}
SPECS_WITH_A_USER = {spec for spec, variables in VARS_BY_SPEC.items() if "user" in variables}


def test_every_spec_meets_every_build() -> None:
    plain = {(case.spec, case.build) for case in CASES if not case.vars}
    assert plain == {(spec, build) for spec in VARS_BY_SPEC for build in Build}


def test_every_faulty_user_meets_every_spec_that_takes_a_user() -> None:
    faulty = {(case.spec, case.vars["user"]) for case in CASES if case.vars}
    assert faulty == {(spec, user) for spec in SPECS_WITH_A_USER for user in FAULTY_USERS}


def test_specs_sign_in_as_the_healthy_user_by_default() -> None:
    logins = {(VARS_BY_SPEC[spec]["user"], VARS_BY_SPEC[spec]["password"]) for spec in SPECS_WITH_A_USER}
    assert logins == {(User.ADA, PASSWORD)}
