from proofpass.text.caching import cached_by_text


def test_many_pages_are_forgotten_and_push_out_no_short_text():
    computed = []
    cached = cached_by_text(computed.append)
    pages = [f"{number} " * 1000 for number in range(100)]
    for text in ("Total", *pages, "Total", pages[-1], pages[0]):
        cached(text)
    assert computed == ["Total", *pages, pages[0]]
