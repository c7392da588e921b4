"""A bakery's planner: a product list, a dough calculator and a cake request form."""

import datetime

import streamlit as st

PRODUCTS = [
    {"Product": name, "Category": category, "Price": price, "Sold": sold, "Vegan": vegan}
    for name, category, price, sold, vegan in [
        ("Sourdough", "Bread", "$6.50", 140, "Yes"),
        ("Rye loaf", "Bread", "$5.80", 62, "Yes"),
        ("Brioche", "Bread", "$7.20", 48, "No"),
        ("Croissant", "Pastry", "$3.10", 215, "No"),
        ("Almond croissant", "Pastry", "$3.90", 96, "No"),
        ("Apple turnover", "Pastry", "$3.40", 71, "Yes"),
        ("Carrot cake", "Cake", "$4.60", 55, "No"),
        ("Lemon drizzle", "Cake", "$4.20", 83, "Yes"),
    ]
]


def products() -> None:
    left, middle, right = st.columns(3)
    query = left.text_input("Search products")
    category = middle.selectbox("Category", ["All", "Bread", "Pastry", "Cake"])
    order = right.radio("Sort by", ["Name", "Best selling"], horizontal=True)
    vegan = st.checkbox("Vegan only")
    rows = [
        row
        for row in PRODUCTS
        if query.lower() in row["Product"].lower()
        and category in ("All", row["Category"])
        and (not vegan or row["Vegan"] == "Yes")
    ]
    rows.sort(key=lambda row: row["Product"] if order == "Name" else -row["Sold"])
    left, right = st.columns(2)
    left.metric("Products shown", len(rows))
    right.metric("Units sold", sum(row["Sold"] for row in rows))
    if rows:
        st.table(rows)
    else:
        st.warning("No products match.")


def dough() -> None:
    loaves = st.number_input("Loaves", min_value=1, max_value=200, value=10)
    hydration = st.slider("Hydration", min_value=50, max_value=90, value=65, step=5)
    overnight = st.toggle("Overnight proof")
    flour = loaves * 500
    recipe, timing = st.tabs(["Ingredients", "Schedule"])
    left, right = recipe.columns(2)
    left.metric("Flour", f"{flour} g")
    right.metric("Water", f"{flour * hydration // 100} g")
    timing.write(f"Proof for {14 if overnight else 3} hours, then bake for 40 minutes.")
    with st.expander("Oven notes"):
        st.write("Preheat the deck to 245 degrees.")


def cakes() -> None:
    requests = st.session_state.setdefault("requests", [])
    left, right = st.columns(2)
    with left.form("request"):
        customer = st.text_input("Customer name")
        flavour = st.selectbox("Flavour", ["Vanilla", "Chocolate", "White chocolate", "Coffee"])
        toppings = st.multiselect("Toppings", ["Berries", "Pecans", "Sprinkles", "Meringue"])
        day = st.date_input("Pickup date", datetime.date(2031, 6, 2))
        note = st.text_area("Inscription")
        submitted = st.form_submit_button("Add request")
    if submitted and not customer.strip():
        right.error("Customer name is required.")
    elif submitted:
        requests.append(
            {
                "Customer": customer,
                "Flavour": flavour,
                "Toppings": ", ".join(toppings),
                "Pickup": day.isoformat(),
                "Inscription": note,
            }
        )
        right.success(f"Request added for {customer}.")
    if requests:
        right.table(requests)
    else:
        right.info("No requests yet.")
    right.button("Undo last request", disabled=not requests, on_click=requests.pop)


PAGES = {"Products": products, "Dough calculator": dough, "Cake requests": cakes}

st.set_page_config(page_title="Bakery planner", layout="wide")
page = st.sidebar.radio("Go to", list(PAGES))
st.title(page, anchor=False)
PAGES[page]()
