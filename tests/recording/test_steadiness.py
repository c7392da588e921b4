import pytest

from proofpass.recording.steadiness import Steadiness


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("Order #1042 was placed", "was placed"),
        ("Saved at 12:03 by Ada Lovelace", "Saved at"),
        ("Edited 3 minutes ago", "Edited"),
        ("Your reference is x7Kq9Zp2", "Your reference is"),
        ("Ticket 7 is open", "is open"),
        ("INV-2291", ""),
        ("Total $1,200.50 for 3 items", "Total $1,200.50 for 3 items"),
        ("Booked room 1042 for you", "Booked room"),
        ("Shelf A-113 is full", "Shelf A-113 is full"),
        ("The key ⟦secret:password⟧ is weak, we think", "is weak, we think"),
    ],
)
def test_what_belongs_to_one_run_is_cut_out_unless_the_person_typed_it(text, part):
    assert Steadiness("A-113", "/tickets/7").longest_part(text) == part
