import pytest

from proofpass.text.whole_names import Fit, fit_in, known_from


@pytest.mark.parametrize(
    ("text", "name", "fit"),
    [
        ("Ann Lee", "ann lee", Fit.WHOLE),
        ("Ann Lee (admin)", "Ann Lee", Fit.WHOLE),
        ("Dr Ann Lee", "Ann Lee", Fit.WHOLE),
        ("Order no AB", "AB", Fit.AMONG_WORDS),
        ("Ann Lee's assistant", "Ann Lee", Fit.AMONG_WORDS),
        ("Invoice #1003", "1003", Fit.WHOLE),
        ("Blue Mug $12.00", "Blue Mug", Fit.WHOLE),
        ("Garden", "Gardens", Fit.INFLECTED),
        ("Sun hat box", "Sun hat", Fit.AMONG_WORDS),
        ("Send storm alerts by text", "storm alerts", Fit.AMONG_WORDS),
        ("Mary Ann Lee", "Ann Lee", Fit.QUALIFIED),
        ("iPhone 15 Pro", "iPhone 15", Fit.ANOTHER),
        ("Winter Ferry Returns", "Winter Ferry", Fit.EXTENDED),
        ("Don't contact me", "contact me", Fit.ANOTHER),
        ("B-", "B", Fit.ANOTHER),
        ("No onions", "onions", Fit.ANOTHER),
        ("Price excl. VAT", "VAT", Fit.ANOTHER),
        ("Re: Budget", "Budget", Fit.ANOTHER),
        ("Ann Lee-Park", "Ann Lee", Fit.ANOTHER),
        ("Ann Lee, Jr", "Ann Lee", Fit.ANOTHER),
        ("Copy of Budget", "Budget", Fit.ANOTHER),
        ("Budget (copy)", "Budget", Fit.ANOTHER),
        ("1003-B", "1003", Fit.ANOTHER),
        ("1,003.50", "1,003", Fit.ANOTHER),
        ("jo.ann@x.test", "ann@x.test", Fit.ANOTHER),
        ("Joann Lee", "Ann Lee", Fit.ABSENT),
        ("C++", "C#", Fit.ANOTHER),
    ],
)
def test_how_a_text_has_a_name(text, name, fit):
    assert fit_in(text, name) is fit


@pytest.mark.parametrize(
    ("text", "name", "step", "fit"),
    [
        ("Ann Lee's loans", "Ann Lee", "Open the loans of Ann Lee", Fit.WHOLE),
        ("Sign-up", "Sign", "Click Sign up", Fit.WHOLE),
        ("Title Z to A", "Title Z", "Set Sort by to Title Z to A", Fit.WHOLE),
        ("Ann Lee-Park", "Ann Lee", "Delete Ann Lee, Park and Ek", Fit.ANOTHER),
        ("Ann Lee-Park", "Ann Lee", "Delete Ann Lee and Bo Park", Fit.ANOTHER),
    ],
)
def test_a_name_may_go_on_as_the_step_does(text, name, step, fit):
    assert fit_in(text, name, known_from(step)) is fit
