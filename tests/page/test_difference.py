from hand_records import page

from proofpass.page.difference import difference
from proofpass.page.snapshot import Flag, RawNode


def test_names_each_line_once_in_the_order_of_its_page():
    changes = difference(page("Tea", "Mug", "Mug", "Pot"), page("Pot", "Cup", "Mug", "Pot", "Cup"))
    assert (changes.appeared, changes.vanished, changes.reordered) == (["Pot", "Cup"], ["Tea", "Mug"], False)


def test_leaves_out_restless_parts_that_lie_in_each_other():
    def ticking(time, status):
        clock = (RawNode(1, "div", 20, flags=int(Flag.RESTLESS)), RawNode(2, "b", 21, flags=int(Flag.RESTLESS)))
        texts = (RawNode(3, text=time, gap="\n"), RawNode(2, text=f"{time} UTC", gap=" "))
        return page("Notes", then=(*clock, *texts, RawNode(1, text=status, gap="\n")))

    changes = difference(ticking("10:00", "Draft"), ticking("10:01", "Saved"))
    assert (changes.appeared, changes.vanished) == (["Saved"], ["Draft"])
