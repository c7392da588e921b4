from proofpass.record.redaction import Redactor, token
from proofpass.recording.variables import Variables


def test_each_password_gets_one_variable_and_is_hidden_from_then_on():
    redactor = Redactor({"password": "declared-1"})
    variables = Variables({"password": token("password")}, redactor, {"APP_PASSWORD": "another", "USER": "typed-22"})
    tokens = [variables.token_for(each) for each in ("declared-1", "typed-22", "typed-22")]
    assert list(map(variables.written, tokens)) == ["${password}", "${password_2}", "${password_2}"]
    assert [secret.source for secret in variables.secrets.values()] == ["APP_PASSWORD_2"]
    assert variables.written(redactor.text("Yours is typed-22, ${name}")) == "Yours is ${password_2}, $${name}"
    assert "typed-22" not in repr(variables.secrets)
    assert not variables.can_write(token("session 1"))
