"""The lending desk of a neighbourhood tool library."""

import sys

from nicegui import ui

FIELDS = ("name", "category", "fee", "stock")
LABELS = ("Tool", "Category", "Daily fee", "In stock")
TOOLS = [
    ("Cordless drill", "Power", 6, 4),
    ("Hedge trimmer", "Garden", 9, 2),
    ("Step ladder", "Decorating", 3, 5),
    ("Circular saw", "Power", 11, 0),
    ("Wheelbarrow", "Garden", 4, 3),
    ("Hammer drill", "Power", 12, 1),
    ("Wallpaper steamer", "Decorating", 7, 2),
    ("Lawn aerator", "Garden", 15, 0),
    ("Orbital sander", "Power", 5, 6),
    ("Paint sprayer", "Decorating", 14, 1),
    ("Pruning saw", "Garden", 2, 7),
    ("Tile cutter", "Decorating", 8, 0),
]
LOANS = [
    ("Imogen Achebe", "Hedge trimmer", 3),
    ("Tomas Lindqvist", "Circular saw", 5),
    ("Farida Osman", "Tile cutter", 2),
]
FEES = {name: fee for name, _, fee, _ in TOOLS}


def catalogue(tools):
    def narrow():
        table.rows = [
            tool
            for tool in tools
            if category.value in ("All", tool["category"]) and (tool["stock"] or not available.value)
        ]

    with ui.row().classes("items-center"):
        search = ui.input("Search tools").props("clearable")
        category = ui.select(["All", "Decorating", "Garden", "Power"], label="Category", value="All").classes("w-40")
        available = ui.switch("Available only")
    columns = [
        {"name": field, "field": field, "label": label, "sortable": True, "align": "left"}
        for field, label in zip(FIELDS, LABELS, strict=True)
    ]
    columns[2][":format"] = "fee => '$' + fee.toFixed(2)"
    table = ui.table(columns=columns, rows=tools, row_key="name", pagination=5).classes("w-full")
    search.bind_value_to(table, "filter")
    category.on_value_change(narrow)
    available.on_value_change(narrow)
    return narrow


def lending(tools, refresh_catalogue):
    loans = [{"member": member, "tool": tool, "days": days} for member, tool, days in LOANS]
    by_name = {tool["name"]: tool for tool in tools}

    def restock(name, change):
        by_name[name]["stock"] += change
        refresh_catalogue()
        cards.refresh()

    def extend(loan):
        loan["days"] += 7
        ui.notify(f"Loan extended for {loan['member']}")
        cards.refresh()

    def take_back(loan):
        loans.remove(loan)
        ui.notify(f"{loan['tool']} returned", type="positive")
        restock(loan["tool"], 1)

    def lend():
        # A list, so that every field shows its error at once.
        valid = [field.validate() for field in (member, tool, days)]
        if all(valid):
            loans.append({"member": member.value, "tool": tool.value, "days": int(days.value)})
            dialog.close()
            ui.notify(f"{tool.value} lent to {member.value}", type="positive")
            restock(tool.value, -1)

    def start():
        tool.set_options([name for name in sorted(by_name) if by_name[name]["stock"]])
        for field, value in ((member, ""), (tool, None), (days, 1)):
            field.value = value
            field.error = None
        dialog.open()

    @ui.refreshable
    def cards():
        ui.label(f"Open loans: {len(loans)}")
        with ui.row():
            for loan in loans:
                with ui.card().classes("w-64"):
                    ui.label(loan["member"]).classes("text-h6")
                    ui.label(f"{loan['tool']} for {loan['days']} days")
                    ui.label(f"Charge: ${FEES[loan['tool']] * loan['days']:.2f}")
                    with ui.row():
                        ui.button("Return", on_click=lambda loan=loan: take_back(loan))
                        with ui.button("More").props("flat"), ui.menu():
                            ui.menu_item("Extend by a week", lambda loan=loan: extend(loan))
                            ui.menu_item("Send reminder", lambda: ui.notify("Reminder sent"))

    with ui.dialog() as dialog, ui.card().classes("w-96 items-stretch"):
        ui.label("Lend a tool").classes("text-h6")
        member = ui.input("Member name", validation={"Enter a name": lambda v: bool(v.strip())})
        tool = ui.select([], label="Tool", validation={"Choose a tool": bool})
        days = ui.number("Days", validation={"Use 1 to 14 days": lambda v: v in range(1, 15)})
        with ui.row().classes("justify-end"):
            ui.button("Cancel", on_click=dialog.close).props("flat")
            ui.button("Lend", on_click=lend)
    ui.button("New loan", icon="add", on_click=start)
    cards()


def membership():
    prices = {"Basic": 20, "Household": 35, "Trade": 60}

    def reprice():
        amount = prices[plan.value] + 4 * int(extra.value or 0) + 12 * cover.value
        total.text = f"Yearly total: ${amount:.2f}"

    plan = ui.radio(list(prices), value="Basic", on_change=reprice).props("inline")
    extra = ui.number("Extra cards", value=0, min=0, max=9, on_change=reprice).classes("w-40")
    cover = ui.checkbox("Damage cover", on_change=reprice)
    total = ui.label().classes("text-h6")
    reprice()
    with ui.expansion("Late returns").classes("w-full"):
        ui.label("Each late day costs double the daily fee.")
    with ui.expansion("Opening hours").classes("w-full"):
        ui.label("Tuesdays 17:00 to 20:00 and Saturdays 09:00 to 13:00.")


@ui.page("/")
def desk():
    tools = [dict(zip(FIELDS, tool, strict=True)) for tool in TOOLS]
    with ui.header().classes("items-center justify-between py-1"):
        ui.label("Alder Lane Tool Library").classes("text-h6")
        with ui.tabs() as tabs:
            for name in ("Catalogue", "Loans", "Membership"):
                ui.tab(name)
    with ui.tab_panels(tabs, value="Catalogue").classes("w-full"):
        with ui.tab_panel("Catalogue"):
            refresh_catalogue = catalogue(tools)
        with ui.tab_panel("Loans"):
            lending(tools, refresh_catalogue)
        with ui.tab_panel("Membership"):
            membership()


if __name__ == "__main__":
    ui.run(
        host="127.0.0.1",
        port=int(sys.argv[1]),
        title="Alder Lane Tool Library",
        reload=False,
        show=False,
        show_welcome_message=False,
        reconnect_timeout=30,
    )
