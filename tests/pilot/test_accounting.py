"""No action is taken whose control leaves a word of the step unexplained. Each page is read once, and rehearsed on."""

import pytest

from proofpass.pilot.outcomes import Decline


def buttons(*names):
    return " ".join(f"<button>{name}</button>" for name in names)


def dialog(title, *answers):
    return f"<div role=dialog aria-modal=true><h2>{title}</h2>{buttons(*answers)}</div>"


PAGES = {
    "prose": "<h1>Bees</h1><p>The hives on the roof came through the winter in good health.</p><button>Share</button>",
    "form": f"""<h1>Edit product</h1><label>Name <input value=Mug></label><label>Tags <input value="red, blue"></label>
        <label>Notes <textarea>Call first.</textarea></label><label><input type=checkbox>Block comments</label>
        <label><input type=checkbox>Turn off sharing</label><label><input type=checkbox>Sounds muted</label>
        <p>Barcode: 123<p>Plan: Gold</p>{buttons("Publish", "Delete")}""",
    "table": f"""<h1>Requests</h1>{buttons("Clear all requests")}<table><tr><th>Employee<th>Approver<th>Status<th>
        <tr><td>Eva Lind<td>Max Roth<td>Approved<td>{buttons("Activate")}
        <tr><td><a href=#m>Max Roth</a><td>Ola Berg<td>Pending<td>{buttons("Approve", "Delete")}
        <tr><td>Ola Berg<td>Eva Lind<td>Not approved<td>{buttons("Approve", "Delete", "Reopen")}</table>""",
    "sections": f"""<h1>Checkout</h1><fieldset><legend>Shipping</legend><label>Postcode <input></label></fieldset>
        <fieldset><legend>Billing</legend><label>Company <input></label></fieldset>
        <section><h2>Profile</h2><label>Bio <input></label></section>
        <section><h2>Password</h2><label>Hint <input></label>{buttons("Save")}</section>
        <aside><h2>Your cart</h2><ul><li>Cable <span>2</span> {buttons("Remove")}
        <li>Plug <span>1</span> {buttons("Remove")}</ul>
        <h2>For later</h2><ul><li>Stylus {buttons("Move to cart", "Remove")}</ul></aside>""",
    "runs": f"""<nav><a href=/plans>Test plans</a></nav><h1>Test runs</h1>{buttons("New test run")}
        <input type=search placeholder="Search runs"><table><tr><th>Summary<th>
        <tr><td>Smoke<td>{buttons("Delete")}<tr><td>Regression<td>{buttons("Delete")}</table>""",
    "database": f"""<h1>Database: shop</h1><table><tr><th>Table<th>
        <tr><td>orders<td><a href="javascript:;">Drop</a><tr><td>customers<td><a href="javascript:;">Drop</a></table>
        <form><fieldset><legend>Create new table</legend><label>Table name <input></label>{buttons("Create")}</form>""",
    "invoice": f"""<h1>Invoice 7</h1>{buttons("Void", "Record payment", "Add line")}<label>Title <input></label>
        <label>Recipients <input value=a@x.test></label><label><input type=checkbox>Show in menus</label>
        <div><div><label>Terms</label></div><div><div><label><input type=radio>Net</label>
        <label><input type=radio>Prepaid</label></div></div></div>
        <p>Total <select><option>Equal to<option>Greater than</select></p>""",
    "files": f"<h1>Media</h1><ul><li>logo.png {buttons('Delete')}<li>map.png {buttons('Delete')}</ul>",
    "account": f"""<form><h2>Log In</h2><label>Email <input></label><label>Password <input type=password></label></form>
        <form><h2>Register</h2><label>Email <input></label>{buttons("Register")}</form>""",
    "password": "<label>Password <input type=password></label><label>once again <input type=password></label>",
    "subscription": dialog("Cancel subscription?", "Keep subscription", "Cancel subscription"),
    "upload": dialog("Stop the upload?", "Continue uploading", "Cancel upload"),
    "unsaved": dialog("Unsaved changes", "Discard changes", "Keep editing"),
}
DECLINED = {
    "form": """Remove red from Tags; Delete the name; Remove the barcode; Append "x" to Notes; Enable comments
        Turn off comments; Turn on sharing; Save the product; Copy "x" from Notes; Remove Gold; Enable sounds""",
    "table": """Clear the filters; Approve the first request; Approve the top one; Reopen Eva Lind's request
        Activate Max Roth; Delete the approved Ola Berg; Delete the overdue Max Roth request
        Delete the status of Max Roth; Delete Max Roth as approver""",
    "sections": """Enter LS1 as the billing postcode; Under Shipping, set the company to Acme; Save the profile
        Remove Stylus from the cart; Remove one Cable""",
    "runs": "Delete the Smoke plan; Delete the Smoke attachment; Delete the Smoke view; Create a new test plan",
    "database": "Drop the shop database; Create a view; Create a view called sales",
    "invoice": """Void the payment; Set the menu title to About; Put b@x.test in Recipients as well
        Also enter b@x.test in Recipients; Type "b" in Recipients after the existing text""",
    "files": "Delete the logo.png comment",
    "subscription": "Click Cancel; Press Cancel to keep the subscription",
    "upload": "Close the dialog; Confirm; Accept the dialog",
    "unsaved": "Close without saving",
}


@pytest.mark.parametrize(
    ("page", "step"),
    [(page, step.strip()) for page, steps in DECLINED.items() for step in steps.replace("\n", ";").split(";")],
)
def test_a_step_that_means_something_else_is_declined(first_move, page, step):
    with pytest.raises(Decline):
        first_move(page, step)


@pytest.mark.parametrize(
    ("page", "step", "action"),
    [
        ("prose", "Share the post", "click button “Share”"),
        ("form", "Delete the product", "click button “Delete”"),
        ("form", "Tick Block comments", "tick checkbox “Block comments”"),
        ("form", "Turn off sharing", "tick checkbox “Turn off sharing”"),
        ("table", "Approve the second request", "click button “Approve” in “Max Roth”"),
        ("table", "Click the second Approve button", "click button “Approve” in “Ola Berg”"),
        ("sections", "Enter LS1 as the shipping postcode", "fill textbox “Postcode”"),
        ("sections", "Remove Plug from the cart", "click button “Remove”"),
        ("runs", "Delete the Smoke run", "click button “Delete” in “Smoke”"),
        ("database", "Drop the customers table", "click link “Drop” in “customers”"),
        ("invoice", "Also set Recipients to b@x.test", "fill textbox “Recipients”"),
        ("invoice", "Put Rent in Title as well", "fill textbox “Title”"),
        ("invoice", "Add another line", "click button “Add line”"),
        ("invoice", "Choose Net as the Terms", "tick radio “Net”"),
        ("invoice", 'Set the operator to "Greater than"', "choose combobox"),
        ("files", "Delete the map.png file", "click button “Delete” in “map.png”"),
        ("account", "In the Log In form, enter a@x.test with the password tulip_42", "fill textbox “Email”"),
        ("password", 'Fill in Password and "once again" with tulip_42', "fill textbox “Password”"),
        ("subscription", "Close the dialog", "click button “Keep subscription”"),
        ("upload", "Cancel the upload", "click button “Cancel upload”"),
    ],
)
def test_a_step_that_is_accounted_for_acts(first_move, page, step, action):
    assert str(first_move(page, step).action).startswith(action)
