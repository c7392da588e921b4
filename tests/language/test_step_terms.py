import pytest

from proofpass.language.terms import terms_of


@pytest.mark.parametrize(
    ("step", "terms"),
    [
        ("Sign in as guest_one with password tulip_42", "text guest_one; password tulip_42"),
        ('Log in with password "tulip" and username "ann"', "text ann; password tulip"),
        ("Log in with ann / tulip", "text ann; password tulip"),
        ("Sign in with Google Workspace", "name Google Workspace"),
        ("Enter the password tulip", "password tulip"),
        ('Type "tulip" into Password', "password tulip; name Password"),
        ('Type "a flower" into Password hint', "text a flower; name Password"),
        ("Set the city to Bergen and save", "value Bergen"),
        ("Set the start to 14 March 2031", "value 14 March 2031"),
        ("Join with code lobby", "name lobby"),
        ("Delete Ann Lee", "name Ann Lee"),
        ("Wait 2 seconds", ""),
    ],
)
def test_the_names_and_values_of_a_step(step, terms):
    assert "; ".join(f"{term.kind} {term.text}" for term in terms_of(step)) == terms
