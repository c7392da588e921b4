import pytest

from proofpass.text.likely_passwords import likely_in


@pytest.mark.parametrize(
    ("words", "passwords"),
    [
        ("Change the password from {} to {} and press Save", ["Ott3rOld", "Ott3rNew!"]),
        ("Sign in with the credentials ada:{}", ["F3rretBox55"]),
        ("Sign in as ada1815 with PIN {}", ["8472"]),
        ("Enter the password for ada@example.com: {}", ["Jackal_tin"]),
        ("Type {} in Pasword", ["L3murX"]),
        ("Sign in as ada with password {}", ["correct horse battery"]),
        ("Set the password to {} and press Save", ["blue moon"]),
        ("I try again with {}", ["quiet-harbour-42"]),
        ('Now use "{}" instead', ["quiet-blue-harbour"]),
        ("Enter {} and submit", ["Tulip2026"]),
        ("Fill SKU with AB-1042", []),
        ("Type AB-1042 into SKU", []),
        ("Go to invoice INV-2041", []),
        ("Open /reset/step2 and sign in with the password from the e-mail", []),
        ("Sign in as user42 with password ${{password2}}", []),
        ("Type ada into the password reset form", []),
    ],
)
def test_what_may_be_a_password_is_found(words, passwords):
    assert list(likely_in(words.format(*passwords))) == passwords
