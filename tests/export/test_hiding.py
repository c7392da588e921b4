"""An exported test reads each undeclared password from the environment, and types the same as before."""

from types import SimpleNamespace

import pytest

from proofpass.export.calls import string
from proofpass.export.hiding import Hiding
from proofpass.record.undeclared import Undeclared

PASSWORD = 'Qu1nce"{x}\\#é'
BRACED = string(PASSWORD).replace("{", "{{").replace("}", "}}")[1:-1]


def hiding(values):
    secrets = Undeclared()
    secrets.foresee(PASSWORD)
    return Hiding(secrets, SimpleNamespace(case="", written_passwords=()), values, "test_in")


@pytest.mark.parametrize("written", [string(PASSWORD), string(f"a {PASSWORD} b"), f'f"{{{{{{UID}}}}}} {BRACED}"'])
def test_the_text_has_the_same_value_and_not_the_password(written):
    code = hiding({"password": PASSWORD})(f"typed = {written}  # with {PASSWORD}")
    names = {"UID": "abc", "os": SimpleNamespace(environ={"PASSWORD": PASSWORD})}
    exec(code, names)
    assert "Qu1nce" not in code
    assert names["typed"] == eval(written, names)


def test_a_password_that_one_spec_spells_out_is_named_for_its_test():
    assert hiding({})(string(PASSWORD)) == 'os.environ["TEST_IN_PASSWORD"]'
