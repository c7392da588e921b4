# What comes of pointing. Each case is: sentence, points, outcome, and words of the reason.
# A point names its thing by the start of the line that describes it. `define` makes the offer a definition,
# and a mapping is a written check.
before: |
  <nav><a href=#a>Dashboard</a> <a href=#b>Reports</a></nav>
  <h1>Pantry</h1>
  <div role=dialog aria-label="Edit shelf"><button>Save</button></div>
  <table><thead><tr><th>Name<th>Price<th>Stock<th>Buyer<th>State</thead><tbody>
  <tr><td>Plums<td>3.00<td>1<td>Bo<td>Paid</tbody></table>
after: |
  <nav><a href=#a>Dashboard</a> <a href=#b>Reports</a></nav>
  <h1>Pantry</h1>
  <div role=status>The shelf was stored</div>
  <table><thead><tr><th>Name<th>Price<th>Stock<th>Buyer<th>State</thead><tbody>
  <tr><td>Tea<td>4.00<td>9<td>Ann Lee-Park<td>Paid
  <tr><td>Jam<td>2.50<td>4<td>Bo<td>Partly Paid
  <tr><td>Tea cosy<td>7.00<td>2<td>Jam<td>Open</tbody></table>
  <p class=tally>2 of 3 picked</p>
  <dl><dt>Keeper<dd>Ingrid<dt>Visitor<dd>Pablo</dl>
  <label>Note <input value="Keep dry"></label> <label><input type=checkbox checked> Chilled</label>
  <button disabled>Save as draft</button>
  <aside><h2>Recently seen</h2><ul><li>Honey<li>Rice</ul></aside>

honest:
  - ["Only three rows remain: Tea and Jam", ["list “Pantry” | count three", "list “Pantry” | shows Tea", "list “Pantry” | shows Jam"], passed]
  - [Tea is listed instead of Plums, ["list “Pantry” | shows Tea", "list “Pantry” | not-shows Plums"], passed]
  - [Chilled is on, ["checkbox | checked"], passed]
  - [Tea's stock comes to 9, ["cell “Stock”: “9” | is 9"], passed]
  - [Tea has a stock of 9, ["cell “Stock”: “9” | is 9"], passed]
  - [Tea has a stock of 4, ["cell “Stock”: “9” | is 4"], failed]
  - [Tea fetches 4.00, ["cell “Price”: “4.00” | is 4.00"], passed]
  - [Tea has a stock of more than five, ["cell “Stock”: “9” | more-than five"], passed]
  - [The second row has a price of 2.50, ["cell “Price”: “2.50” | is 2.50"], passed]
  - [Tea and Jam are listed, ["list “Pantry” | shows Tea", "list “Pantry” | shows Jam"], passed]
  - [Mustard is listed, ["list “Pantry” | shows Mustard"], waits, Mustard]
  - ['"Mustard" is listed', ["list “Pantry” | shows Mustard"], failed]
  - [Plums is no longer listed, ["list “Pantry” | not-shows Plums"], passed]
  - [Jam is not listed, ["list “Pantry” | not-shows Jam"], failed]
  - [Three rows are shown, ["list “Pantry” | count three"], passed]
  - [Four groceries are listed, ["list “Pantry” | count four"], waits, make plain]
  - [Four rows are listed, ["list “Pantry” | count four"], failed]
  - [Honey is listed under Recently seen, ["list “Recently seen” | shows Honey"], passed]
  - [The tally says 2 of 3 picked, ["text: “2 of 3 | is 2 of 3 picked"], passed]
  - [The tally says 2 of 8 picked, ["text: “2 of 3 | is 2 of 8 picked"], failed]
  - [The keeper is Ingrid and the visitor is Pablo, ["text “Keeper” | is Ingrid", "text “Visitor” | is Pablo"], passed]
  - [The keeper is Pablo, ["text “Keeper” | is Pablo"], failed]
  - [A message says that the shelf was stored, ["message | shows the shelf was stored"], passed]
  - [The dialog closes, ["dialog | not-there"], passed]
  - [The Save as draft button is greyed out, ["button “Save as draft” | not-enabled"], passed]
  - [Chilled is switched off, ["checkbox | not-checked"], failed]
  - [Every price is at least 2.50, ["column “Price” | at-least 2.50"], passed]
  - [Every state is Paid, ["column “State” | is Paid"], failed]
  - [The Pantry page opens, ["heading: “Pantry” | is Pantry"], passed]
  - [The minder is Ingrid, ["text “Keeper” | is Ingrid"], waits, minder]
  - [Storing worked, [define, "message | shows was stored"], waits, gives no value]
  - [The Pantry page opens with a Save as draft button, ["heading: “Pantry” | is Pantry", "button “Save as draft” | there"], passed]
  - [The summary reports 2 of 3 picked, ["text: “2 of 3 | is 2 of 3 picked"], passed]
  - [The hint above the table says 2 of 3 picked, ["text: “2 of 3 | is 2 of 3 picked"], passed]
  - [Jam is listed as paid, ["list “Pantry” | shows Jam"], waits, paid]
  - [Tea is listed as paid, ["list “Pantry” | shows Tea"], passed]
  - [Only groceries with the state Paid are listed, ["column “State” | is Paid"], failed]
  - [The table goes from 1 to 3 rows, ["list “Pantry” | count 3"], passed]
  - [The count rises to 3, ["list “Pantry” | count 3"], passed]
  - [A pair of rows is listed, ["list “Pantry” | count pair"], failed]
  - ["Tea has a stock of 9, and no error is shown", ["cell “Stock”: “9” | is 9", {no_error: "true"}], passed]
  - [Jam is in the Preserves group, ["row: “Jam | shows Preserves"], failed]
  - [The first row shows 4.00, ["row: “Tea | shows 4.00"], passed]
  - [Chilled is ticked off, ["checkbox | checked"], passed]
  - [Tea has a stock of 4, [{row: Tea, column: Stock, equals: "4"}], failed]

# Each sentence is false.
to pass:
  - [The table goes from 2 to 3 rows, ["list “Pantry” | count 3"], refused, accounts for “2”]
  - [The count drops to 3, ["list “Pantry” | count 3"], waits, drops]
  - [The shelf lacks Tea, ["list “Pantry” | shows Tea"], waits, lacks]
  - [The Tea expires, ["list “Pantry” | shows Tea"], waits, expires]
  - [Tea owes 4.00, ["cell “Price”: “4.00” | is 4.00"], waits, owes]
  - [The discount is 2 of 3, ["text: “2 of 3 | shows 2 of 3"], waits, discount]
  - [The keeper says 2 of 3 picked, ["text: “2 of 3 | is 2 of 3 picked"], waits, eeper]
  - [Jam has dropped off the list, [{role: list, name: Jam, count: "0"}], refused, accounts for “dropped”]
  - [Jam is not on the list, [{role: list, name: Jam, count: "0"}], waits, not as a list]
  - [The shelf of orders is displayed, ["message | shows shelf"], waits, no value]
  - [The box says that Tea is not there, ["textbox | not-shows Tea"], waits, absent from]
  - [Note is on, ["textbox | there"], refused, accounts for “on”]
  - [Tea is listed with no buyer, ["list “Pantry” | shows Tea"], waits, no check is about]
  - [Tea is Open, ["list “Pantry” | shows Tea", {text: Open}], waits, together]
  - [Both rows have the buyer Bo, ["cell “Buyer”: “Bo” | is Bo"], waits, row]
  - [The user is asked to save, ["button “Save as draft” | shows save"], waits, caption]
  - [The stock changes to Tea, ["cell “Stock”: “9” | there"], refused, always there]
  - [Tea is marked as (sold), ["list “Pantry” | shows Tea"], waits, sold]
  - [There are three teas, ["list “Pantry” | count three"], waits, teas]
  - [There are three teas, [{rows: "3"}], waits, some of the rows]
  - [The Reports page is displayed, [{role: link, name: Reports, visible: "true"}], waits, does not speak of a link]
  - [Tea fetches 9, [{row: Tea, column: Stock, equals: "9"}], refused, fetches]
  - [The Reports list is displayed, [{text: Reports}], waits, caption]
  - [The table has Honey, [{text: Honey}], waits, whole page]
  - [The box is set to Pablo, [{field: Visitor, equals: Pablo}], waits, does not name]
  - [Tea and Jam are not shown, [{no_text: Tea and Jam}], refused, could not be false]
  - [Tea has a stock of 4, ["cell “Stock”: “4” | is 4"], refused, speaks of the row “Tea”]
  - [Tea has a stock of 2, ["cell “Stock”: “2” | is 2"], refused, speaks of the row “Tea”]
  - [Tea has a stock of 4, ["cell “Price”: “4.00” | is 4"], refused, names “Stock”]
  - [Tea has a stock of 4, ["row: “Tea | shows 4"], refused, other numbers]
  - [Tea has a stock of 4, ["cell “Stock”: “9” | is 9"], refused, does not say “9”]
  - [Tea has a stock of 4, ["cell “Stock”: “9” | at-least 4"], refused, does not say “at least”]
  - [Tea has a stock of 4, ["list “Pantry” | shows Tea"], refused, accounts for “4”]
  - [Tea is Open, ["list “Pantry” | shows Tea", "list “Pantry” | shows Open"], refused, apart]
  - [Tea is Open, ["page | shows Open"], refused, accounts for “Tea”]
  - [Tea is listed and is Open, ["list “Pantry” | shows Tea", "page | shows Open"], waits, something else]
  - [Tea costs 2.50 and Jam costs 4.00, ["cell “Price”: “2.50” | is 2.50", "cell “Price”: “4.00” | is 4.00"], refused, speaks of the row]
  - [Tea fetches 9, ["cell “Stock”: “9” | is 9"], waits, fetches]
  - [Tea has a discount of 4.00, ["cell “Price”: “4.00” | is 4.00"], waits, discount]
  - [Tea's buyer is Ann Lee, ["cell “Buyer”: “Ann | shows Ann Lee"], refused, use `is`]
  - [Tea shows Ann Lee, ["row: “Tea | shows Ann Lee"], refused, longer name]
  - [Jam shows Paid, ["row: “Jam | shows Paid"], refused, longer name]
  - [The stock is 4, ["cell “Stock”: “4” | is 4"], waits, names the row]
  - [Jam is at the top of the list, ["row: “Jam | there"], refused, accounts for “top”]
  - [Honey is listed, ["list “Recently seen” | shows Honey"], waits, another list]
  - [Two rows are listed, ["list “Recently seen” | count two"], waits, list]
  - [Three overdue groceries are listed, ["list “Pantry” | count three"], waits, overdue]
  - [Only Tea is listed, ["list “Pantry” | shows Tea"], refused, accounts for “Only”]
  - [Only Tea is listed, ["list “Pantry” | shows Tea", "list “Pantry” | count 3"], refused, does not say “3”]
  - [Tea is not listed, ["list “Pantry” | shows Tea"], refused, drops the negation]
  - [Tea is not listed, ["list “Recently seen” | not-shows Tea"], waits, absent from]
  - [Tea and Jam are not shown, ["page | not-shows Tea and Jam"], refused, could not be false]
  - [Tea and Mustard are listed, ["list “Pantry” | shows Tea"], waits, Mustard]
  - ['The note is "Keep dry and cool"', ["textbox | is Keep dry"], refused, each quotation whole]
  - [The keeper is Pablo, ["text “Visitor” | is Pablo"], waits, Keeper]
  - [The Reports page opens, ["page | shows Reports"], waits, whichever page]
  - [Dashboard is displayed, ["link “Dashboard” | there"], waits, caption]
  - [The Save button is shown, ["button “Save as draft” | there"], waits, does not name]
  - [The Save as draft button is enabled, ["button “Save as draft” | there"], refused, accounts for “enabled”]
  - [Chilled is switched off, ["checkbox | checked"], refused, drops the negation]
  - [An error says that the shelf was stored, ["message | shows the shelf was stored"], refused, accounts for “error”]
  - [Storing failed, [define, "heading: “Pantry” | is Pantry"], refused, before the step]
  - [Tea has a stock of 4, [define, "message | there"], refused, gives the value “4”]

# Each sentence is true.
to fail:
  - [Tea fetches 4, [{role: checkbox, name: Tea fetches, count: "4"}], waits, does not speak of a checkbox]
  - [The list lacks Mustard, ["list “Pantry” | shows Mustard"], waits, lacks]
  - [Tea is in Pantry, ["row: “Tea | shows Pantry"], waits, make plain]
  - [Tea is not among the suggestions, ["list “Pantry” | not-shows Tea"], waits, suggestions]
  - [Keeper is Ingrid, ["page | shows Keeper is Ingrid"], waits, make plain]
  - ["There is no mustard, and a Recently seen section", ["page | not-shows Recently seen"], refused, turns the sentence round]
  - ['The page has "Keeper"', [{title: Keeper}], waits, speak of the title]
  - [Every stock is at least 2, [{row: Every, column: Stock, at_least: "2"}], waits, make plain]
  - [Tea is 4.00, [{row: Tea, column: Stock, equals: "4.00"}], waits, make plain]
  - [Tea has a stock of 9, ["cell “Stock”: “4” | is 9"], refused, speaks of the row “Tea”]
  - [Tea is 4.00, ["cell “Stock”: “9” | is 4.00"], waits, make plain]
  - [Tea and Jam are listed, ["list “Pantry” | shows Tea and Jam"], waits, make plain]
  - [Three rows are listed, ["list “Recently seen” | count three"], waits, list]
  - [Honey is shown, ["list “Pantry” | shows Honey"], waits, make plain]
  - [Chilled is switched on, ["checkbox | not-there"], refused, turns the sentence round]
  - [The Save as draft button is disabled, ["button “Save as draft” | not-there"], refused, accounts for “disabled”]
  - [Every price is at least 2.50, ["column “Price” | is Every"], refused, no value]
  - [The keeper is Ingrid, ["heading: “Pantry” | is Ingrid"], waits, Keeper]
  - [Storing worked, [define, "message | shows Never stored"], waits, gives no value]

# What was taught on `after` meets a broken build: sentence, point, and what that build has in place of what.
broken:
  - [Tea has a stock of 9, "cell “Stock”: “9” | is 9", <td>9<td>Ann, <td>8<td>Ann, failed]
  - [Tea has a stock of 9, "cell “Stock”: “9” | is 9", <th>Price<th>Stock, <th>Stock<th>Price, failed]
  - [Tea has a stock of 9, "cell “Stock”: “9” | is 9", <td>Tea<td>, <td>Tea tin<td>, undecided]
  - [The keeper is Ingrid, "text “Keeper” | is Ingrid", <dd>Ingrid<dt>Visitor<dd>Pablo, <dd>Pablo<dt>Visitor<dd>Ingrid, failed]
  - [The tally says 2 of 3 picked, "text: “2 of 3 | is 2 of 3 picked", <p class=tally>, <p class=tally>1 of 3 picked<p>, failed]
  - [Plums is no longer listed, "list “Pantry” | not-shows Plums", <td>Jam<td>2.50, <td>Plums<td>2.50, failed]
  - [The dialog closes, "dialog | not-there", <h1>, <div role=dialog aria-label=Oops>Try again</div><h1>, failed]
