# Each page with the outcome of each topic on it; no other topic may be contradicted.
# `broken` lists changes to the page, as [old, new, topic], each of which must be found.
# In a page, a line of `a | b | c` is a table row, and `a || b || c` a row of headings.

cart in a table:
  page: |
    <header><a href="/cart">Cart (3)</a></header><h1>Your cart</h1><table>
    Product || Price || Qty || Total
    Mug | $18.00 | <input type=number value=2> | $36.00
    Bowl | $1,200.50 | <input type=number value=1> | $1,200.50
    </table><div><p>Subtotal: $1,236.50</p><p>Discount (10%): -$123.65</p><p>Shipping: $5.00</p>
    <p>Tax (8%): $89.03</p><p><b>Total: $1,206.88</b></p></div>
  outcomes: {totals: held, discount: held, badge: held}
  broken:
    - ["| $36.00", "| $18.00", totals]
    - ["Subtotal: $1,236.50", "Subtotal: $1,218.50", totals]
    - ["$1,206.88", "$1,201.88", totals]
    - ["$1,206.88", "$1,330.53", totals]
    - ["$1,206.88", "$1,117.85", totals]
    - ["(8%)", "(7%)", totals]
    - ["(10%)", "(5%)", discount]
    - ["Cart (3)", "Cart (4)", badge]

german invoice with the tax included:
  page: |
    <h1>Rechnung</h1><table>
    Artikel || Menge || Einzelpreis || Betrag
    Stuhl | 3 | 1.199,00 € | 3.597,00 €
    Lampe | 1 | 49,90 € | 49,90 €
    <tfoot><tr><td colspan=3>Zwischensumme<td>3.646,90 €<tr><td colspan=3>Versand<td>4,90 €
    <tr><td colspan=3>Gesamt<td>3.651,80 €<tr><td colspan=3>inkl. 19 % MwSt.<td>583,06 €</table>
  outcomes: {totals: held}
  broken:
    - ["3.597,00", "3.579,00", totals]
    - ["3.651,80", "3.646,90", totals]
    - ["583,06", "693,84", totals]

french spaces and sums among the rows:
  page: |
    <table>
    Article || Quantité || Prix unitaire || Montant
    Table | 2 | 1&#8239;250,00&nbsp;€ | 2&#8239;500,00&nbsp;€
    Sous-total | | | 2 500,00 €
    TVA 20 % | | | 500,00 €
    Total TTC | | | 3 000,00 €
    </table>
  outcomes: {totals: held}
  broken: [["3 000,00", "3 100,00", totals]]

yen without cents:
  page: |
    <table>
    Item || Unit price || Quantity || Amount
    Tea | ¥1,280 | 3 | ¥3,840
    Cup | ¥333 | 1 | ¥333
    </table><dl><dt>Subtotal<dd>¥4,173<dt>Tax 10%<dd>¥417<dt>Total<dd>¥4,590</dl>
  outcomes: {totals: held}
  broken: [["¥4,590", "¥4,690", totals], ["¥3,840", "¥2,560", totals]]

rupees in lakhs:
  page: <p>Subtotal ₹1,20,000.00<p>CGST 9% ₹10,800.00<p>SGST 9% ₹10,800.00<p>Grand total ₹1,41,600.00
  outcomes: {totals: held}
  broken: [["1,41,600", "1,40,600", totals]]

hours at a rate, with a payment:
  page: |
    <table>
    Description || Hours || Rate || Amount
    Design | 7.5 | 80.00 | 600.00
    Build | 12.25 | 95.50 | 1,169.88
    </table><table>
    Subtotal | 1,769.88
    VAT | 20% | 353.98
    Total | 2,123.86
    Paid | (1,000.00)
    Balance due | 1,123.86
    </table>
  outcomes: {totals: held}
  broken: [["1,123.86", "1,223.86", totals], ["600.00", "560.00", totals]]

cards with steppers:
  page: |
    <nav><a href=/b aria-label="Basket"><span>5</span></a></nav><h2>Basket</h2><ul>
    <li><h3>Soap</h3><p>£2.50 each</p><button>−</button> <span>4</span> <button>+</button> <b>£10.00</b></li>
    <li><h3>Towel</h3><p>£12.00 each</p><button>−</button> <span>1</span> <button>+</button> <b>£12.00</b></li></ul>
    <div><span>Subtotal</span> <span>£22.00</span></div><div>Delivery <span>Free</span></div><div>Total <b>£22.00</b></div>
  outcomes: {totals: held, badge: held}
  broken: [["£10.00", "£7.50", totals], ["<span>£22.00", "<span>£14.50", totals], [">5<", ">0<", badge]]

lines of running text:
  page: <ul><li>2 × Espresso @ $3.00 = $6.00<li>1 × Scone @ $4.25 = $4.25</ul><p>Total $10.25
  outcomes: {totals: held}
  broken: [["$10.25", "$11.25", totals], ["$6.00", "$9.00", totals]]

a plain list and its total:
  page: <h1>Expenses</h1><ul><li>Rent $900.00<li>Food $210.40<li>Bus $35.00</ul><p>Total $1,145.40
  outcomes: {totals: held}
  broken: [["1,145.40", "1,110.40", totals]]

one line only:
  page: |
    <h1>Cart</h1><div><b>Kettle</b> <span>$30.00 each</span> <label>Quantity <input value=2></label></div>
    <p>Subtotal $60.00<p>Total $60.00
  outcomes: {totals: held}
  broken: [["value=2", "value=3", totals]]

a report with a total row:
  page: |
    <table>
    Region || Qty || Revenue || Average
    North | 10 | $1,000.00 | $100.00
    South | 5 | $250.00 | $50.00
    <tfoot><tr><th>Total<td>15<td>$1,250.00<td>$83.33</table>
  outcomes: {totals: held}
  broken: [["$1,250.00", "$1,520.00", totals], ["<td>15", "<td>16", totals]]

a struck price in a line:
  page: |
    <table>
    Item || Price || Qty || Amount
    Mug | <s>$20.00</s> $15.00 | 2 | $30.00
    </table><p>Subtotal $30.00<p>You saved $10.00<p>Total $30.00
  outcomes: {totals: undecided}

two taxes that round apart:
  page: <p>Subtotal $10.10<p>GST (5%) $0.51<p>PST (7%) $0.71<p>Total $11.31
  outcomes: {totals: held}

a cent that rounding may explain:
  page: <p>Subtotal $10.00<p>Shipping $2.00<p>Total $12.01
  outcomes: {totals: undecided}

vat that the prices may hold:
  page: <p>Subtotal £120.00<p>VAT £20.00<p>Total £120.00
  outcomes: {totals: undecided}

vat that its rate shows to be held:
  page: <p>Subtotal £120.00<p>VAT (20%) £20.00<p>Total £120.00
  outcomes: {totals: held}
  broken: [["£20.00", "£24.00", totals]]

shipping chosen elsewhere:
  page: <label><input type=radio checked> Express $9.00</label><h2>Summary</h2><p>Subtotal $40.00<p>Total $49.00
  outcomes: {totals: undecided}

a tip in a field:
  page: <p>Subtotal $40.00<p><label>Tip <input value=6></label><p>Total $46.00
  outcomes: {totals: undecided}

a voucher worth more than the order:
  page: <p>Subtotal $20.00<p>Voucher -$25.00<p>Total $0.00
  outcomes: {totals: undecided}

a row that no word list knows:
  page: <div><div>Subtotal <b>$20.00</b></div><div>Engraving <b>$4.00</b></div><div>Total <b>$24.00</b></div></div>
  outcomes: {totals: held}
  broken: [["$24.00", "$26.00", totals]]

a total in another currency:
  page: <p>Subtotal $100.00<p>Total €92.00
  outcomes: {totals: undecided}

a paged table with the total of all pages:
  page: |
    <table>
    Date || Amount
    1 May | $10.00
    2 May | $20.00
    <tfoot><tr><td>Total<td>$310.00</table><a href="?page=2">Next</a>
  outcomes: {totals: undecided}

only ticked lines count:
  page: |
    <table>
    Buy || Item || Price || Qty || Amount
    <input type=checkbox checked> | Mug | $5.00 | 1 | $5.00
    <input type=checkbox> | Jug | $9.00 | 1 | $9.00
    </table><p>Subtotal $5.00
  outcomes: {totals: undecided}

a line with its own discount:
  page: |
    <table>
    Item || Price || Qty || Disc. || Amount
    Mug | $10.00 | 2 | 10% | $18.00
    </table><p>Total $18.00
  outcomes: {totals: undecided}

a price by weight:
  page: |
    <table>
    Item || Price || Quantity || Amount
    Cheese | $20.00/kg | 250 g | $5.00
    </table>
  outcomes: {totals: undecided}

a list of orders:
  page: |
    <table>
    Order || Price || Qty || Total
    A-1 | $10.00 | 2 | $24.90
    </table>
  outcomes: {totals: undecided}

products on offer above an empty cart:
  page: <ul><li>Mug $18.00 <button>Add</button><li>Bowl $12.00 <button>Add</button></ul><p>Total $0.00
  outcomes: {totals: undecided}

figures over their captions:
  page: |
    <div><p>$500.00<p>Subtotal</div><div><p>$50.00<p>Tax</div><div><p>$550.00<p>Total</div><div><p>$90.00<p>Goal</div>
  outcomes: {totals: undecided}

a discount on one line:
  page: |
    <table>
    Item || Price || Qty || Amount
    Mug | $20.00 | 1 | $20.00
    Jug | $30.00 | 1 | $30.00
    </table><p>Subtotal $50.00<p>Promo (10% off) -$2.00<p>Total $48.00
  outcomes: {totals: held, discount: undecided}

a rate that a message announces:
  page: '<p role=status>SAVE15 applied: 15% off</p><p>Subtotal $19.99<p>Discount $3.00<p>Total $16.99'
  outcomes: {totals: held, discount: held}
  broken: [["15% off", "30% off", discount]]

an old and a new price:
  page: |
    <div><h2>Lamp</h2><s>$59.99</s> <b>$39.99</b> <span>33% off</span></div>
    <div><h2>Rug</h2><p>Was $200</p><p>Now $150</p><p>Save 25%</p></div>
  outcomes: {discount: held}
  broken: [["33% off", "10% off", discount], ["$150", "$100", discount]]

a banner beside a sale price:
  page: <div><p>Extra 10% off with code TEN</p><s>$50.00</s> <b>$40.00</b></div>
  outcomes: {discount: undecided}

results in a list:
  page: <h1>Search</h1><p>3 results for “tea”</p><ul><li>Green tea<li>Black tea<li>Tea pot</ul>
  outcomes: {count: held}
  broken: [["3 results", "4 results", count], ["3 results", "2 results", count]]

results in cards:
  page: |
    <h1>Books (2)</h1><div><div class=card><h3>Emma</h3><p>Austen</div><div class=card><h3>Kim</h3><p>Kipling</div></div>
  outcomes: {count: held}
  broken: [["(2)", "(3)", count]]

a range of rows:
  page: |
    <table>
    Name || Town
    Ada | Leeds
    Bo | York
    </table><p>Showing 11 to 12 of 57 entries</p><button>Previous</button><button>Next</button>
  outcomes: {count: held}
  broken: [["to 12", "to 13", count]]

more results than one page:
  page: <p>4 results</p><ul><li>Ash<li>Elm<li>Oak</ul><button>Load more</button>
  outcomes: {count: undecided}

a first batch of an endless list:
  page: <p>14 results</p><ul><li>A1<li>A2<li>A3<li>A4<li>A5<li>A6<li>A7<li>A8<li>A9<li>A10</ul>
  outcomes: {count: undecided}

a filter that hides rows:
  page: <h1>Trees</h1><p>3 trees</p><input aria-label=Filter value=l><ul><li>Elm<li>Lime</ul>
  outcomes: {count: undecided}

rows under group headings:
  page: |
    <p>2 results</p><table>
    Name || Town || Age
    <tr><td colspan=2>North<td>
    Ada | Leeds | 30
    Bo | York | 41
    </table>
  outcomes: {count: undecided}

counts of other things:
  page: |
    <header><span>2 items</span></header><h1>Tasks</h1><p>1 item left</p><p role=status>2 items deleted</p>
    <ul><li>Wash <span>5 items</span><li>Cook<li>Shop</ul>
  outcomes: {count: undecided}

items that are pieces:
  page: |
    <h1>Cart</h1><p>3 items</p><table>
    Item || Price || Qty
    Mug | $5.00 | 2
    Jug | $9.00 | 1
    </table>
  outcomes: {count: held}
  broken: [["3 items", "4 items", count]]

a sorted column:
  page: |
    <table><tr><th>Name<th aria-sort=descending>Price
    Ada | $1,200.00
    Bo | $95.00
    Cy | $9.50
    </table>
  outcomes: {order: held}
  broken: [["$9.50", "$950.00", order], [descending, ascending, order]]

dates with the day first:
  page: |
    <table><tr><th aria-sort=ascending>Due<th>Name
    02/01/2031 | Ada
    01/02/2031 | Bo
    28/02/2031 | Cy
    </table>
  outcomes: {order: held}
  broken: [["28/02/2031", "28/02/2030", order]]

a sort drop-down:
  page: |
    <label>Sort by <select><option>Featured<option selected>Price: Low to High</select></label>
    <ul><li><h3>Cup</h3>9,50 €<li><h3>Jug</h3>12,00 €<li><h3>Urn</h3>1.100,00 €</ul>
  outcomes: {order: held}
  broken: [["Low to High", "High to Low", order], ["12,00", "2,00", order]]

a caption with no direction:
  page: <p>Sorted by name</p><ul><li>The Wren<li>owl<li>Kite</ul>
  outcomes: {order: held}
  broken: [[owl, auk, order]]

a status in its own order:
  page: |
    <table><tr><th aria-sort=ascending>Priority<th>Name
    Low | Ada
    Medium | Bo
    High | Cy
    </table>
  outcomes: {order: undecided}

people by surname:
  page: |
    <table><tr><th aria-sort=ascending>Name<th>Town
    Zoe Abel | Leeds
    Al Moss | York
    Mo Young | Hull
    </table>
  outcomes: {order: undecided}

a sponsored product first:
  page: <p>Sorted by price</p><ul><li>Urn $50.00 Sponsored<li>Cup $5.00<li>Jug $9.00</ul>
  outcomes: {order: undecided}

an empty cart:
  page: <nav><a href=/cart>Cart <b>0</b></a></nav><h1>Cart</h1><p>Your cart is empty.
  outcomes: {badge: held}
  broken: [[">0<", ">2<", badge]]

the lines of a placed order:
  page: |
    <nav><a href=/cart>Cart 0</a></nav><h1>Thank you</h1><table>
    Item || Price || Qty
    Mug | $5.00 | 2
    </table>
  outcomes: {badge: undecided}

twelve results over eleven rows:
  page: |
    <h1>Orders</h1><p>11 results</p><button>Export</button><table>
    Ref || Town
    <tr><td>A1<td>Ayr<tr><td>A2<td>Ayr<tr><td>A3<td>Ayr<tr><td>A4<td>Ayr<tr><td>A5<td>Ayr<tr><td>A6<td>Ayr
    <tr><td>A7<td>Ayr<tr><td>A8<td>Ayr<tr><td>A9<td>Ayr<tr><td>B1<td>Ayr<tr><td>B2<td>Ayr</table>
  outcomes: {count: held}
  broken: [["11 results", "12 results", count]]

a cart of flex rows:
  page: |
    <style>.row{display:flex;justify-content:space-between;width:400px}</style>
    <header><span class="cart-count">3</span></header><h1>Shopping cart</h1><div>
    <div class="row item"><span>Pen</span><span>$2.00</span><span>Qty: 2</span><span>$4.00</span></div>
    <div class="row item"><span>Ink</span><span>$7.00</span><span>Qty: 1</span><span>$7.00</span></div></div><div>
    <div class=row><span>Subtotal (3 items)</span><span>$11.00</span></div>
    <div class=row><span>Shipping</span><span>Calculated at checkout</span></div>
    <div class=row><span>Sales tax</span><span>$0.88</span></div>
    <div class=row><span>Order total</span><span>$11.88</span></div></div><p>Free shipping over $50.00
  outcomes: {totals: held, badge: held}
  broken: [["$11.00", "$9.00", totals], ["$4.00", "$2.00", totals], ["$11.88", "$12.88", totals], [">3<", ">1<", badge]]

a product that sounds like a charge:
  page: <ul><li>Lamp $30.00<li>Delivery box $5.00<li>Gift card $25.00</ul><p>Subtotal $60.00<p>Total $60.00
  outcomes: {}

several orders on one page:
  page: |
    <section><h2>Order 1</h2><ul><li>Mug $5.00<li>Jug $9.00</ul><p>Total $14.00</section>
    <section><h2>Order 2</h2><ul><li>Urn $50.00<li>Cup $4.00</ul><p>Total $54.00</section>
  outcomes: {totals: held}
  broken: [["$54.00", "$68.00", totals]]

a statement with a running balance:
  page: |
    <table>
    Date || Type || Amount || Balance
    1 May | Deposit | $100.00 | $100.00
    2 May | Withdrawal | $30.00 | $70.00
    <tfoot><tr><td>Total<td><td>$70.00<td>$70.00</table>
  outcomes: {totals: undecided}

a price for several nights:
  page: |
    <table>
    Room || Rate || Qty || Nights || Total
    Twin | $80.00 | 1 | 3 | $240.00
    </table><p>Total $240.00
  outcomes: {}

nights in a card:
  page: <ul><li class=item>Twin room, 3 nights <span>$80.00</span> Qty 1 <b>$240.00</b></ul><p>Total $240.00
  outcomes: {}

a pack size that looks like a quantity:
  page: <ul><li>Cola 6 x 330ml $4.00<li>Water 12 x 500ml $3.00</ul><p>Total $7.00
  outcomes: {}

a breakdown under the subtotal:
  page: <p>Subtotal $30.00<p>Food $20.00<p>Drinks $10.00<p>Tax $3.00<p>Total $33.00
  outcomes: {}

a discount that the subtotal has taken:
  page: <p>Items $50.00<p>Discount (10%) -$5.00<p>Subtotal $45.00<p>Shipping $5.00<p>Total $50.00
  outcomes: {discount: held}

a total of a plan's first month:
  page: <p>Subtotal $120.00<p>Tax $0.00<p>Total due today $10.00
  outcomes: {}

a total over the list:
  page: <h1>Invoices</h1><p>Total $900.00</p><ul><li>March $100.00<li>April $200.00</ul>
  outcomes: {}

a selection count:
  page: <h1>Files</h1><div role=toolbar><span>2 items</span> <span>selected</span></div><ul><li>One<li>Two<li>Three</ul>
  outcomes: {}

a count of another list:
  page: <h1>Shop</h1><aside><p>Basket</p><p>2 items</p></aside><ul><li>Mug $1.00<li>Jug $2.00<li>Urn $3.00</ul>
  outcomes: {}
