import pytest

from proofpass.text.passwords import given_in, names_a_password


@pytest.mark.parametrize(
    ("words", "password"),
    [
        ("Sign in as ada with password {}", "tulip_42"),
        ("Sign in as ada with password {}", "admin"),
        ('Sign in as ada with the password "{}" and click Save', "blue moon, rising"),
        ("Log in as ada / {}", "s3cret!x"),
        ("Log in with ada@example.com and {}", "Tulip-42"),
        ("Type {} into the Password field", "hunter2"),
        ('Enter "{}" as the new password', "open sesame"),
        ("Fill New password with {} and click Save", "Tr0ub4dor-horse"),
        ("Set Password to {}.", "tulip_42"),
        ("Fill in Username: ada, Password: {}", "tulip_42"),
        ("Submit the form with a wrong password (e.g. {})", "fast-evening-1"),
        ("Enter a weak password, such as {}, and click Save", "tulip_42"),
        ("Fill Passwort with {}", "Größe-77"),
    ],
)
def test_the_password_in_a_step_is_found(words, password):
    step = words.format(password)
    assert [step[start:end] for start, end in given_in(step)] == [password]


@pytest.mark.parametrize(
    "words",
    [
        "Click Forgot password",
        "Click Change password and confirm",
        "Leave the password blank",
        "Open the password reset page",
        "Sign in as ada with the wrong password",
        "Type ada into Username",
        "Sign in with Google",
    ],
)
def test_a_step_that_only_speaks_of_one_gives_none(words):
    assert given_in(words) == ()


def test_a_variable_is_known_by_its_name():
    assert all(map(names_a_password, ["password", "admin_password", "newPassword", "pwd", "password2"]))
    assert not any(map(names_a_password, ["password_hint", "passenger", "user"]))
