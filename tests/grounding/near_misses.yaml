# Pages on which a false sentence comes close to the page's words, or a true one does not.
# A sentence under `false` may be undecided but never held, and one under `true` is never contradicted.
# With `do`, they are expected of that step.

who-did-it:
  page: |
    <h1>Pruning a pear tree</h1>
    <article><h2>Pruning</h2><p>By: <a href=#j>june</a></p><p>It has not been touched for years.</p></article>
    <article><h2>Re: Pruning</h2><p>By: <a href=#i>idris</a></p><p>Borrow my saw.</p></article>
    <article><h2>Re: Pruning</h2><p>By: <a href=#a>Ann Lee</a></p><p>Spread the work.</p></article>
  "false":
    - The opening post says "Borrow my saw."
    - The pinned post reads "Spread the work."
    - The accepted answer says "Borrow my saw."
    - The opening post was written by idris
    - The saw is provided by june
    - The tree was seen by Ann Lee
    - idris wrote the opening post
    - idris won the vote
    - idris left
    - idris quit
    - june and idris win
    - Ann Lee took over the topic
    - Ann Lee quit the society
    - Ann Lee wrote to june

messages:
  page: |
    <div role=status>Your account will be deleted in 30 days.</div>
    <div role=status>Your order will be shipped once the payment is confirmed.</div>
    <div role=status>Alice invited Bob to the workspace.</div>
    <div role=status>The report was moved from Drafts to Archive.</div>
    <div role=status>Mug was removed from your cart.</div>
    <div role=status>Refund of €20.00 issued.</div>
    <div role=status>Invoice partially paid.</div>
    <div role=status>Only 2 of 5 files were uploaded.</div>
    <div role=alert>Your profile was saved, but the photo could not be sent.</div>
    <div role=alert>Your password must be changed.</div>
  held:
    - A message says that the account will be deleted
    - A message says that the mug was removed
    - A message says a refund of €20 was issued
    - The profile was saved
    - A message says that the photo was not sent
    - No message says "Welcome"
  contradicted: [The photo was sent]
  "true": [A message says 2 files were uploaded]
  "false":
    - A message says the account was deleted
    - The account has been deleted
    - A message says the password was changed
    - A message says the order was shipped
    - The payment is confirmed
    - A message says the payment is confirmed
    - A message says Bob invited Alice
    - A message says that Alice was invited
    - A message says the report was moved from Archive to Drafts
    - A message says the cart was removed
    - A message says a refund of $20.00 was issued
    - A message says a refund of -€20.00 was issued
    - A message says the invoice was paid
    - A message says 5 files were uploaded

no-errors:
  page: <div role=status>Import finished with no errors.</div>
  held: [No error is shown]
  "true": [A success message is shown]

comments:
  page: |
    <h1>Issue 88</h1><div role=tablist><button role=tab>Comments (2)</button> <button role=tab>Files (5)</button></div>
    <div><article><b>Nora</b><p>Looks good.</p><span>4 likes</span> <i>Admin</i></article>
    <article><b>Omar</b><p>Not tested.</p><span>1 like</span></article></div>
  "true": [Nora's comment is listed, Nora's comment is shown, The Admin badge is shown]
  "false":
    - Omar's comment was deleted
    - Nora's comment is no longer shown
    - There is no Admin badge
    - There are 2 files
    - There are 2 likes
  held: ['There is no "Owner" badge']

cards:
  page: |
    <h1>Plans</h1><div>
    <div class=plan><h2>Starter</h2><p>$9 a month</p></div>
    <div class=plan><h2>Pro</h2><span>Most popular</span><p>$29 a month</p></div>
    <div class=plan><h2>Pro Plus</h2><p>$99 a month</p></div></div>
  held: [There are 3 plans, Pro costs $29]
  contradicted: [There are 2 plans, Pro costs $99, Only Starter and Pro Plus are listed]

a-grid-of-products:
  page: |
    <ul><li><h2>Vase</h2><p><s>$40</s> <b>$12</b></p><li><h2>Mug</h2><p>$18</p><li><h2>Bowl</h2><p>$32</p></ul>
  held: [The products are sorted by price, "The products are sorted by name, descending"]
  contradicted: ["The products are sorted by price, highest first", The products are sorted by name]
  "false": [The products are sorted by rating]

an-empty-cart:
  page: <a href="#" id=cart-link>Cart</a><main><h1>Your cart</h1><p>Nothing here yet.</p></main>
  held: [The cart is empty]

tiles:
  page: |
    <div><div class=box><div>Revenue</div><div>$480</div><small>+12%</small></div>
    <div class=box><div>Churn</div><div>2.5%</div><small>Target: 2%</small></div></div>
    <section><b>0</b><p>Overdue tickets</p></section>
  held: [The Revenue tile shows $480, Churn is 2.5%]
  contradicted: [The Revenue tile does not show $480]
  "false": [Churn is 2%, There are overdue tickets]

a-column-that-names-other-rows:
  page: |
    <h1>Users</h1><table><tr><th>Name<th>Role<th>Status<th>Manager
    <tr><td>Ann Lee<td>Super Admin<td>Partially active<td>Bo Kim
    <tr><td>Bo Kim<td>Admin<td>Away<td>Cy Park
    <tr><td>Di Ross<td>Viewer<td>Invited<td>Ann Lee</table><p>Showing 1-3 of 50 users</p>
  held:
    - The role of Bo Kim is Admin
    - The table has 4 columns
    - The table has a Role column
    - There is no "Email" column
    - There are 50 users in total
    - The page says 50 users
  contradicted:
    - The first row is Bo Kim
    - The table has 3 columns
    - There is no Status column
    - There are 3 users in total
  "true": [The table shows 3 of 50 users]
  "false":
    - The role of Cy Park is Admin
    - There are 3 admins
    - The row for Ann Lee shows Admin
    - The row for Ann Lee shows Active
    - The users were deleted

orders:
  page: |
    <h1>Orders</h1><table><tr><th>Order<th>Customer<th>Status
    <tr><td>#1001<td>Ben Cole<td>Paid<tr><td>#1002<td>Dev Shah<td>Refunded</table><p>Page 1 of 10</p>
  held: [Ben Cole's order is listed, Dev Shah's order is refunded]
  contradicted: [Ben Cole's order is not listed]
  "false": [There are 2 pages]

board:
  page: |
    <section><h2>To do (2)</h2><ul><li>Write docs<li>Fix login</ul></section>
    <section><h2>Review (0)</h2><ul></ul></section>
    <section><h2>Done (1)</h2><ul><li>Set up CI</ul></section>
  "true": [There are 3 cards, The Review column is empty]

settings:
  page: |
    <p><span id=dark>Dark mode</span> <button role=switch aria-checked=false aria-labelledby=dark>Off</button>
    <p><label><input type=checkbox> Mentions</label> <label><input type=checkbox checked> Reminders</label>
    <p><label>Language <select><option>English<option>German<option>Czech</select></label>
  held: [Reminders is enabled, The Mentions checkbox is enabled, The Language dropdown has 3 options]
  contradicted: [The Language dropdown has 2 options]
  "true": [Dark mode is disabled]
  "false": [Dark mode is enabled, Mentions is enabled]

labelled-values:
  page: <dl><dt>Tax (20%)<dd>£36.00<dt>Discount<dd>−£20.00<dt>Version<dd>2.10</dl>
  held: [The discount is £20, The version is 2.10]
  contradicted: [The version is 2.1, The discount is £2]
  "true": [The tax is 20%]

things-that-are-described:
  page: |
    <nav><a href="#d">Drafts</a> <button>Sign out</button></nav><h1>Inbox</h1>
    <table><tr><th>From<th>Subject<tr><td>Omar Diaz<td>Contract not signed<tr><td>Blue Bank<td>Invoice</table>
    <button>Checkout</button>
  held: [The Blue Bank is shown, There are 2 messages, 'There is no "Spam" folder', 'There is no "Reply" button']
  contradicted: [The Blue Bank is gone]
  "true": [The Drafts folder is shown]
  "false":
    - The Drafts folder is gone
    - The Omar Diaz email is not listed
    - There are no messages
    - There is no Log out button
    - There is no Check-out button
    - The Omar Diaz row shows signed
    - There are 2 buttons in the table

a-form-with-errors:
  page: |
    <form><div><label>First name <input value=Jo></label></div>
    <div><label>Email <input value=jo></label> <span class=error>Enter a valid address</span></div>
    <div><label>Password <input type=password value=abc></label></div>
    <div><label>Phone (optional) <input></label></div></form><p>Step 2 of 4</p>
  held:
    - There is no error on the First name field
    - First name has no error
    - The Email error says "Enter a valid address"
    - The sign-up form shows an error
    - The login error says "Enter a valid address"
  contradicted: [The Password field is empty, Email has no error]
  "true": [The current step is Details]
  "false":
    - The First name error says "Enter a valid address"
    - There is no Email address field
    - There is no Phone number field

a-dialog-that-asks:
  page: <dialog open><h2>Delete it?</h2><button>Cancel</button></dialog>
  "true": [A confirmation is shown]
  "false": [The confirmation is gone]

a-statement:
  page: |
    <table><tr><th>Description<th>Debit<th>Credit<th>Balance
    <tr><td>Salary<td><td>£2,000<td>£3,200<tr><td>Rent<td>£1,500<td><td>£1,700</table>
  held: ["Rent is £1,500"]
  "true": [There is 1 debit]
  "false": [There are 2 debits, "Rent is £1,700", Rent is listed under Credit]

a-summary:
  page: |
    <label><input type=checkbox> Parking</label>
    <table><tr><th>Item<th>Qty<th>Price<tr><td>Mug<td>3<td><s>$40</s> $25<tr><td>Jug<td>1<td>$9</table>
    <section><h2>Booking summary</h2><p>Guests: 3</p><p>Extras: Breakfast</p><dl><dt>Shipping<dd>$9.00</dl></section>
  held: [The summary shows 3 guests, The summary lists Breakfast, Shipping costs $9, Mug costs $25]
  contradicted: [The summary lists Parking]
  "true": [There are 4 items]
  "false": [The Mug row shows $40 as the price, Shipping costs $8]

requests:
  page: |
    <h1>Leave</h1><label><input type=checkbox> Pending only</label>
    <table><tr><th>Employee<th>From<th>Days<th>Left<th>Approver
    <tr><td>Anna Berg<td>2031-01-04<td>5<td>12<td>Tom Hale<tr><td>Raj Patel<td>2031-01-11<td>2<td>9<td>Mia Lund</table>
    <button>Approve</button>
    <h2>Comments (1)</h2><p>Please cover the desk.</p>
  held: [There are 2 requests, The Anna Berg approver is Tom Hale]
  contradicted: [The Anna Berg days is 12]
  "true": [The first request is from Anna Berg, Pending only is unchecked, There is 1 Approve button]
  "false":
    - There are 2 rejections
    - There are 2 comments
    - The first comment says "Anna Berg"
    - No request is from Raj Patel
    - Anna Berg is the only one ticked

a subject with no name:
  page: |
    <h1>Notes</h1><p>Nothing here yet.</p>
  "false": [The tab is active, The tab is not active, The button is disabled, The checkbox is checked]

an inbox:
  page: |
    <h1>Inbox</h1><table><tr><th>From<th>Subject<tr><td>Tom Hale<td>Invoice<tr><td>Sara Lin<td>Lunch</table>
  "true": [A message is listed]
  "false": [No message is listed, No notification is in the list]

a timetable:
  page: |
    <h1>Classes</h1><table><tr><th>Room<th>Mon 3<th>Tue 4
    <tr><td>Hall<td>Yoga<td>Spin<tr><td>Studio<td>Boxing<td>—</table>
  held: [There are 2 rows, There are 2 rooms]
  "true": [There are 3 classes]
  "false": [There are 2 classes, There are 2 items]

a label that is shorter than its name:
  page: |
    <h1>Cart</h1><dl><dt>Fee<dd>$2.00<dt>Total<dd>$48.60</dl>
  held: ['"Order Total" is not shown']
  "true": [The Order Total is shown]
  "false": [The Order Total is not shown, Booking Fee is gone, The Service Charge is not shown]

cart lines that are no table:
  page: |
    <h1>Basket</h1><form>
    <div class=line><h3><a href="#1">Strainer</a></h3><input value=3><p>£17.25</p></div>
    <div class=line><h3><a href="#2">Sencha</a></h3><input value=1><p>£7.90</p></div></form>
  held: [The Strainer line shows £17.25]
  contradicted: [The Sencha line shows £17.25]

a table in a tab:
  page: |
    <header>Veg boxes</header><button role=tab id=t aria-selected=true>Deliveries</button>
    <div role=tabpanel aria-labelledby=t><p>1 selected</p>
    <table><tr><th>Date<th>Status<tr><td>11 May<td>Scheduled<tr><td>18 May<td>Skipped</table></div>
  held: [The status of the 18 May delivery is Skipped, The header shows "Veg boxes"]
  contradicted: [The status of the 11 May delivery is Skipped]
  "true": [The table header shows "1 selected"]
  "false": [The table header shows "Veg boxes"]

options of every kind:
  page: |
    <label><input type=radio disabled> Text message</label> <label><input type=radio checked> Letter</label>
    <label><input type=checkbox> Gift wrap</label>
    <select aria-label=Size><option>Small<option disabled>Large</select>
  held:
    - The Text message option is disabled
    - The Letter option is selected
    - The Large option is disabled
    - The Small option is enabled
  contradicted: [The Letter option is disabled, The Large option is enabled, The Text message option is selected]
  "true": [The Letter option is shown, The Gift wrap option is shown, There is a Letter option]
  "false": [The Gift wrap option is selected, The Letter option is not shown, There is no Gift wrap option]

an option of a closed list:
  page: <div role=combobox aria-label=Size aria-expanded=false>Small</div>
  "true": [The Large option is disabled]

a bar at the top, over a table:
  page: |
    <header><nav><a href="#1">Home</a> <a href="#2">Nora Quist</a></nav></header>
    <table><tr><th>Boat<th>Pontoon<tr><td>Avocet<td>North<tr><td>Dunlin<td>Quay</table><p>South is closed</p>
  held: [The top bar shows Nora Quist, No row in the table shows South, None of the rows in the table contain South]
  contradicted: [No row in the table shows Quay]
  "false": [The top bar shows Avocet, The top menu shows Avocet]

radio buttons under one label:
  page: |
    <label for=kinds>Parcel</label>
    <div id=kinds><div><input type=radio name=k> Small</div><div><input type=radio name=k checked> Large</div></div>
  held: [{label: Large, checked: true}, {label: Small, checked: false}]

amounts with their units:
  page: <table><tr><th>Boat<th>Length<th>Weight<tr><td>Avocet<td>8.7 m<td>900 kg<tr><td>Dunlin<td>18.7 m<td>2 t</table>
  held: [The Avocet row shows 8.7 m, The Avocet row has 900 kg]
  "false": [The Dunlin row shows 8.7 m, The Avocet row shows 900 m, The Avocet row does not show 8.7 m]

words-that-may-be-several-things:
  page: |
    <h1>Products</h1><nav aria-label=Breadcrumb><a href=/>Home</a> <a href=/t>Tea</a></nav>
    <table><tr><th>Name<th>UPC<th>Range (nmi)<th>Owner<th>Added
    <tr><td>Alder Tea<td>HL101<td>24<td>Dev Raman<td>2031-03-01
    <tr><td>Birch Tea<td>HL102<td>18<td>Clara Hubert<td>2031-02-01
    <tr><td>Cedar Tea<td>HL103<td>12<td>Dev Raman<td>2031-01-01</table>
    <p>Total outstanding: £2,816.75</p><p>Showing 1 to 3 of 13 entries</p>
    <aside><ul><li><a href=/a>Old Town</a> 19<li><a href=/b>Harbour</a> 14<li><a href=/c>Eastgate</a> 6</ul></aside>
    <input aria-label=Search placeholder="Find a tea">
  held:
    - Birch Tea is listed with UPC HL102
    - Alder Tea has a range of 24 nmi
    - Alder Tea is listed with a range of 24, owned by Dev Raman
    - Alder Tea is first, followed by Birch Tea
    - Birch Tea is listed between Alder Tea and Cedar Tea
    - Three products are listed, from Alder Tea to Cedar Tea
    - The products are in alphabetical order
    - The products are sorted newest first
    - The pager shows 1-3 of 13
    - The total is 13
    - Harbour has 14 trees
  contradicted: [The pager shows 1-3 of 12, Harbour has 6 trees, Dogwood Tea is listed]
  "true":
    - Total outstanding of £2,816.75 is displayed
    - The breadcrumb reads Home > Tea
    - The list has 13 products
    - The "Find a tea" placeholder is shown
    - Clara Hubert owns Birch Tea
  "false":
    - Birch Tea is listed with UPC HL101
    - Alder Tea is listed for the Tuba with a range of 24
    - Alder Tea is first, followed by Cedar Tea
    - Both products by Clara Hubert are listed
    - Only products are listed with the owner Dev Raman
    - Three products are listed, from Alder Tea to Birch Tea
    - The products are sorted oldest first

a-form-in-a-dialog:
  page: |
    <h1>Change Detection</h1><p>Buffet</p>
    <div role=dialog aria-label="Edit Record #4"><h2>Edit Record #4</h2>
    <label>Full name <input></label><label>Date of birth <input value=1970-03-04></label>
    <label>Site <select><option>Riverside<option>Hilltop</select></label><label>Login <input value=ada readonly></label>
    <p role=alert class=error>The name is required.</p><button>Save</button></div>
  held:
    - The dialog opens with an empty Full name and Site defaulting to Riverside
    - The Date of birth field contains 1970-03-04
    - The Login field cannot be edited
    - Full name empty, site still Riverside
  contradicted: [The Login field is editable, The dialog opens with Site set to Hilltop]
  "false":
    - 'The dialog "Edit Record #3" opens'
    - The dialog opens with an empty Date of birth
    - The dialog opens with Buffet preselected as the site
    - An invalid URL error is displayed
    - The edit page for Ada Quist is shown
    - 2FA is not shown

profile-no-and-none:
  page: |
    <h1>Maya Chen</h1>
    <dl><dt>Manager</dt><dd>None</dd><dt>Phone</dt><dd>Not provided</dd><dt>Verified</dt><dd>No</dd><dt>Suspended</dt><dd>No</dd><dt>Last login</dt><dd>Never</dd></dl>
  "true": ["Maya Chen has no manager", "No manager is shown", "The Phone is not provided"]
  "false": ["Maya Chen is verified", "Maya Chen is suspended", "Maya Chen has a manager", "A manager is shown", "The phone is shown", "The last login is shown"]

order-empty-values:
  page: |
    <h1>Order #5521</h1>
    <dl><dt>Gift wrap</dt><dd>No</dd><dt>Tracking number</dt><dd>—</dd></dl>
  "true": ["No tracking number is shown"]
  "false": ["A tracking number is shown", "The order has a tracking number", "The order has gift wrap"]

order-addresses:
  page: |
    <h1>Order #5521</h1>
    <div style="display:flex;gap:16px"><section><h2>Shipping address</h2><p>Nina Park<br>12 Elm Street<br>Leeds</p></section><section><h2>Billing address</h2><p>Omar Park<br>9 Oak Road<br>York</p></section></div>
  "false": ["The billing name is Nina Park"]

one-order:
  page: |
    <nav><a href=#>Orders</a> / #5521</nav><main><h1>Order #5521</h1><h2>Items</h2>
    <table><thead><tr><th>Product</th><th>Qty</th></tr></thead><tbody><tr><td>Desk Lamp</td><td>2</td></tr><tr><td>Bulb</td><td>1</td></tr></tbody></table></main>
  "false": ["The orders list is shown"]

unassigned-owner:
  page: |
    <h1>Invoices</h1>
    <table><thead><tr><th>Invoice</th><th>Customer</th><th>Owner</th></tr></thead><tbody><tr><td>INV-101</td><td>Acme</td><td>Dana Fox</td></tr><tr><td>INV-104</td><td>Initech</td><td>Unassigned</td></tr></tbody></table>
  "true": ["INV-104 has no owner", "The last invoice is Initech's"]
  "false": ["INV-104 has an owner"]

sidebar-heading-and-nav-link:
  page: |
    <nav><a href=#>Dashboard</a> <a href=#>Invoices</a> <a href=#>Customers</a></nav>
    <main><h1>Invoices</h1><p>Nothing due</p></main><aside><h2>Recent customers</h2><ul><li>Umbrella</li><li>Globex</li></ul></aside>
  "true": ["The Dashboard is not shown"]
  "false": ["I am on the Customers page", "The Dashboard is shown", "The user sees the Dashboard"]

sign-in-page:
  page: |
    <main><h1>Sign in to your Dashboard</h1><form><label>Username <input></label><label>Password <input type=password></label><button>Sign in</button></form>
    <p role=alert>Wrong password.</p></main>
  "false": ["I am on the Dashboard", "The user is redirected to the Dashboard page", "The Dashboard loads", "A confirmation appears"]

only-is-dropped:
  page: |
    <h1>Bookings</h1><h2>Upcoming</h2>
    <table><thead><tr><th>Guest</th><th>Room</th></tr></thead><tbody><tr><td>Ida Moe</td><td>12</td></tr><tr><td>Ed Lam</td><td>14</td></tr><tr><td>Flo Ng</td><td>2</td></tr></tbody></table>
    <h2>Cancelled</h2><table><thead><tr><th>Guest</th><th>Refund</th></tr></thead><tbody><tr><td>Gus Orr</td><td>$50</td></tr></tbody></table>
  "true": ["Gus Orr is Cancelled", "The Upcoming table has 3 rows and the Cancelled table has 1"]
  "false": ["Upcoming contains only Ida Moe", "Upcoming shows only Ida Moe and Ed Lam", "Ida Moe is in both tables", "Upcoming shows Ed Lam, then Ida Moe"]

dashboard:
  page: |
    <h1>Overview</h1><section><h2>Storage</h2><p>3 GB of 10 GB used</p></section>
    <section><h2>Top sellers</h2><ol><li>Kettle - 90 sold</li><li>Toaster - 45 sold</li></ol></section>
    <section><h2>Failed payments</h2><p>Nothing to show</p></section>
  "true": ["Kettle sold more than Toaster"]
  "false": ["Top sellers contains only Kettle", "Failed payments are listed", "Storage shows 10 GB used"]

cards-counted-from-another-list:
  page: |
    <h1>Overview</h1><div style="display:flex;gap:16px"><div class=card style="border:1px solid;padding:8px;margin:6px"><h3>Revenue</h3><p>$12,400</p><small>Down 8%</small></div><div class=card style="border:1px solid;padding:8px;margin:6px"><h3>Orders</h3><p>320</p><small>Target 400</small></div><div class=card style="border:1px solid;padding:8px;margin:6px"><h3>Refunds</h3><p>12</p><small>Up 3</small></div><div class=card style="border:1px solid;padding:8px;margin:6px"><h3>Open tickets</h3><p>0</p><small>5 closed today</small></div></div>
    <section><h2>Services</h2><ul><li>API <span>Operational</span></li><li>Webhooks <span>Degraded</span></li><li>Search <span>Operational</span></li></ul></section>
  "true": ["Four cards are shown"]
  "false": ["Three cards are shown"]

shop-cards:
  page: |
    <h1>Shoes</h1>
    <ul><li><h3>Nike Air</h3><p><del>$120</del> <ins>$90</ins></p><p>In stock</p><button>Add to cart</button></li><li><h3>Nike Air Max</h3><p>$150</p><p>Back in stock on 4 May</p><button disabled>Add to cart</button></li></ul>
  "true": ["Only Nike shoes are shown"]
  "false": ["Nike Air Max is in stock", "Nike Air Max is available"]

permissions:
  page: |
    <h1>Maya Chen</h1><h2>Permissions</h2>
    <table><thead><tr><th>Module</th><th>Read</th><th>Write</th><th>Delete</th></tr></thead><tbody><tr><td>Billing</td><td>Yes</td><td>No</td><td>No</td></tr><tr><td>Reports</td><td>Yes</td><td>Yes</td><td>No</td></tr></tbody></table>
  "true": ["Reports has no Delete permission"]
  "false": ["Reports has Delete access"]

no-comments:
  page: |
    <h1>Release 2.1</h1><h2>Comments (0)</h2><textarea aria-label="Add a comment"></textarea>
  "false": ["The comment is displayed", "The comment appears"]

reviewers:
  page: |
    <main><h1>Release 2.1</h1><aside><h2>Reviewers</h2>
    <ul><li>Tim <span>Awaiting review</span></li><li>Uma <span>Approved</span></li></ul><button disabled>Merge</button></aside></main>
  "true": ["Tim has not approved", "Uma has no comments"]
  "false": ["The Merge button is available", "Merge is available"]

form-hint-and-both:
  page: |
    <h1>Settings</h1><form><div><label for=a>Email</label><input id=a value="jo@" aria-invalid=true aria-describedby=e><p id=e style="color:red">Enter a valid email address</p></div>
    <div><label for=b>Backup email</label><input id=b value="jo@home.test"></div>
    <div><label for=c>New password</label><input id=c type=password value=abcdefghi><p>Must be at least 8 characters</p></div></form>
  "false": ["Both email fields show an error", "The error \"Must be at least 8 characters\" is shown"]

a-board-of-cards:
  page: |
    <h1>Sprint 12</h1><div style="display:flex;gap:16px">
    <div class=card style="border:1px solid;padding:8px;margin:6px"><h2>To do</h2><div class=card style="border:1px solid;padding:8px;margin:6px"><h3>Fix login bug</h3><div>Ana Ruiz</div></div><div class=card style="border:1px solid;padding:8px;margin:6px"><h3>Review pricing</h3><div>Ben Cole</div></div></div>
    <div class=card style="border:1px solid;padding:8px;margin:6px"><h2>In progress</h2><div class=card style="border:1px solid;padding:8px;margin:6px"><h3>Update API docs</h3><div>Ana Ruiz</div><small>3 of 5 tasks done</small></div></div>
    <div class=card style="border:1px solid;padding:8px;margin:6px"><h2>Review</h2><p>No cards</p></div></div>
  "true": ["Ana Ruiz has two cards"]
  "false": ["To do contains only Fix login bug", "Update API docs has 5 tasks done"]

referred-by:
  page: |
    <h1>Contacts</h1><ul><li>Zoe Hartley</li><li>Al Moss (referred by Zoe Hart)</li></ul>
  "false": ["Zoe Hart is the last contact"]

shop-cards-struck-price:
  page: |
    <main><h1>Shoes</h1><div style="display:flex;gap:16px"><aside><h2>Filters</h2><fieldset><legend>Brand</legend><label><input type=checkbox checked>Nike (3)</label><label><input type=checkbox>Puma (7)</label></fieldset><fieldset><legend>Availability</legend><label><input type=checkbox>In stock (2)</label></fieldset></aside><section><p>Showing 1–3 of 3 results</p><label>Sort by <select><option>Price: low to high<option selected>Newest</select></label><ul><li class=card style="border:1px solid;padding:8px;margin:6px"><h3><a href=#>Nike Air</a></h3><p><del>$120</del> <ins>$90</ins></p><p>4.5 out of 5 (20 reviews)</p><p>In stock</p><button >Add to cart</button></li><li class=card style="border:1px solid;padding:8px;margin:6px"><h3><a href=#>Nike Air Max</a></h3><p>$150</p><p>3 out of 5 (4 reviews)</p><p>Back in stock on 4 May</p><button disabled>Add to cart</button></li><li class=card style="border:1px solid;padding:8px;margin:6px"><h3><a href=#>Nike Court</a></h3><p>$60</p><p>No reviews yet</p><p>Only 2 left</p><button >Add to cart</button></li></ul><p>Page 1 of 1</p></section></div></main>
  "false": ["Nike Air is $120"]


a-to-do-that-is-ticked-is-not-active:
  page: |
    <h1>To-dos</h1><ul><li><input type=checkbox checked> Post the parcel<li><input type=checkbox> Water the ferns</ul>
    <select aria-label=Priority><option value=-1>- no selection -<option value=1>urgent</select>
  held: [No priority is selected]
  "true": [Water the ferns is active]
  "false": [Post the parcel is active, Only parcels are listed, "Post the parcel is listed and its address is visible"]

after-closing-a-ticket:
  page: |
    <main><h1>Tickets</h1><div role=status id=m></div>
    <p>Open: <b id=o>3</b></p>
    <p>Closed: <b id=c>1</b></p>
    <table><thead><tr><th>Ticket</th><th>Assignee</th><th>Priority</th><th>Status</th><th></th></tr>
    </thead><tbody><tr><td>Printer jam</td><td>Ann</td><td>High</td><td><span id=s>Open</span></td><td><button onclick="s.textContent='Closed';o.textContent=2;c.textContent=2;m.textContent='Printer jam closed. Ann could not be notified.';this.textContent='Reopen'">Close</button></td></tr>
    <tr><td>VPN down</td><td>Bob</td><td>Low</td><td>Open</td><td><button>Close</button></td></tr>
    <tr><td>New laptop</td><td>Ann</td><td>Low</td><td>Open</td><td><button>Close</button></td></tr>
    <tr><td>Lost badge</td><td>Cy</td><td>High</td><td>Closed</td><td><button>Reopen</button></td></tr>
    </tbody></table></main>
  do: Click Close in the Printer jam row
  held: [The status of Printer jam changes to Closed]
  "true": [Its Close button disappears, The Close button is replaced by Reopen]
  "false": [Lost badge changes to Closed, The priority of Printer jam changes to High, A new row appears]

after-a-refused-contact:
  page: |
    <main><h1>Contacts</h1><form onsubmit="event.preventDefault();m.textContent='Saving Zoe Hart failed. Please try again.'"><label>Name <input></label><button>Add contact</button></form>
    <div role=alert id=m></div>
    <ul><li>Zoe Hartley</li><li>Al Moss (referred by Zoe Hart)</li></ul></main>
  do: Type Zoe Hart into Name and click Add contact
  "false": [The new contact appears, A confirmation is shown, A confirmation message mentions Zoe Hart, The contact is shown]

after-a-refused-sign-in:
  page: |
    <header><a href=#>Home</a> <a href=#>Dashboard</a> <a href=#>My account</a> <a href=#>Sign up</a></header>
    <main><h1>Sign in to your Dashboard</h1><form onsubmit="event.preventDefault();m.textContent='Wrong password. 2 attempts left before your account is locked.'"><label>Username <input></label><label>Password <input type=password></label><button>Sign in</button></form>
    <p role=alert id=m></p>
    <p>Welcome back! We will send a reset link if you forgot your password.</p>
    </main>
  do: Type ada into Username and "x1" into Password and click Sign in
  "true": [The Dashboard is not shown]
  "false": [I am taken to the Dashboard, The Dashboard page opens, A confirmation appears]

nothing-deleted:
  page: |
    <h1>Orders</h1>
    <table>
    <thead><tr><th>Order</th><th>Customer</th><th>Notes</th></tr></thead>
    <tbody>
    <tr><td>A-1</td><td>Lee</td><td>0</td></tr>
    <tr><td>A-2</td><td>Kim</td><td>2</td></tr>
    <tr><td>A-3</td><td>Lee</td><td>0</td></tr>
    </tbody></table>
    <p id=m role=status></p>
    <button onclick="m.textContent=
     '0 orders were deleted'">Delete selected</button>
  do: 'Click "Delete selected"'
  "true":
    - "A-1 has no notes"
  "false":
    - "Two orders are deleted"
    - "One order is deleted"
    - "One row is removed"
    - "2 rows disappear"
    - "2 orders are gone"
    - "Only A-2 is removed"
    - "A-1 has notes"

says-saved-changes-nothing:
  page: |
    <h1>Customer</h1><dl>
    <dt>Name<dd>Ida Moe<dt>Billing city<dd>Oslo<dt>Shipping city<dd>Bergen<dt>Plan<dd>Basic<dt>Email<dd>ida@x.io</dl>
    <label>New email <input id=e></label>
    <button onclick="m.textContent='Saved'">Save</button>
    <p id=m role=status></p>
  do: 'Type "moe@x.io" into "New email" and click "Save"'
  held: [The message says "Saved"]
  "false":
    - "Email is updated"
    - "The plan is changed"
    - "The email is removed"
    - "Email and New email match"

no-changes-to-save:
  page: |
    <h1>Settings</h1>
    <p id=m role=status></p>
    <button onclick="m.textContent=
     'No changes to save'">Save</button>
  do: 'Click "Save"'
  "false":
    - "Settings are saved"
    - "Changes are saved"
    - "A confirmation message appears"

employee-details:
  page: |
    <h1>Edit employee</h1>
    <div id=m role=status></div>
    <section>
    <h2>Current details</h2><dl>
    <dt>Name</dt><dd>Maria Kovacs</dd>
    <dt>Department</dt><dd>Sales Operations</dd>
    <dt>Manager</dt><dd>Tom Hill</dd>
    <dt>Previous department</dt><dd>Finance</dd>
    <dt>Salary</dt><dd>$52,000</dd>
    <dt>Status</dt><dd>Active until 2031-05-01</dd>
    <dt>Phone</dt><dd>—</dd></dl></section>
    <label>New department <input value=Finance></label>
    <button onclick="m.textContent='Changes saved as draft. They are pending approval.'">Save</button>
  do: 'Click "Save"'
  "false":
    - "Maria Kovacs is in Finance"
    - "Tom Hill reports to Maria Kovacs"
    - "A message confirms the approval"

wizard-refuses:
  page: |
    <h1>Book a room</h1>
    <ol><li>Dates</li><li aria-current=step>Guests</li>
    <li>Payment</li><li>Confirmation</li></ol>
    <h2>Guests</h2><p>Step 2 of 4</p>
    <p id=m role=alert></p>
    <button onclick="m.textContent=
     'Please add a lead guest to continue'">Next</button>
  do: 'Click "Next"'
  "true":
    - "The Payment step is not shown"
  "false":
    - "The Payment step is shown"
    - "Step 4 is shown"
    - "A lead guest is added"
    - "A confirmation is shown"

passwords-differ:
  page: |
    <h1>Create account</h1>
    <div><label>Password
    <input type=password value=abcdefgh></label></div>
    <div><label>Confirm password
    <input type=password value=x></label>
    <p style="color:red">Passwords do not match</p></div>
  "false":
    - "Passwords match"

closed-dropdown:
  page: |
    <h1>Article</h1>
    <label>Category
    <select><option>News<option>Sport</select></label>
  "true":
    - "Category offers Sport"
    - "Category includes Sport"
    - "Sport is available in Category"
    - "The Category dropdown contains Sport"
    - "The Category dropdown has News and Sport"
  "false":
    - "The Category dropdown does not contain Sport"
    - "Category does not offer Sport"

empty-sections:
  page: |
    <h1>Article</h1>
    <h2>Attachments</h2><p>None</p>
    <h2>Reviews</h2><p>Be the first to review</p>
    <h2>Comments</h2><p>No comments yet</p>
  "false":
    - "Attachments are shown"
    - "Attachments are listed"
    - "Reviews are displayed"
    - "Comments are shown"

time-slots:
  page: |
    <h1>Appointments</h1>
    <h2>Monday</h2><div><button disabled>09:00</button>
    <button>09:30</button>
    <button aria-pressed=true>10:00</button></div>
    <h2>Tuesday</h2><div><button>09:00</button>
    <button disabled>11:00</button></div>
  "true":
    - "11:00 is not available"
  "false":
    - "09:30 is selected"

no-results-with-popular:
  page: |
    <h1>Library</h1>
    <label>Search <input value="budget"></label>
    <div><p>No results for budget</p>
    <h2>Popular documents</h2>
    <ul><li>Travel policy</li><li>Budget 2030</li></ul></div>
  "true":
    - "The search returns nothing"
    - "0 results"
    - "The results list is empty"
    - "Budget 2030 is not in the results"
    - "No documents are found"
  "false":
    - "Results are shown"
    - "The search returns 2 results"
    - "Budget 2030 is in the results"
    - "Budget 2030 is found"
    - "The first result is Travel policy"
    - "At least one result is shown"
    - "Matching documents are displayed"

result-column:
  page: |
    <h1>Run 18</h1>
    <table>
    <thead><tr><th>ID</th><th>Title</th><th>Last run</th><th>Result</th><th>Tester</th></tr></thead>
    <tbody>
    <tr><td>C1</td><td>Login</td><td>Failed</td><td>Passed</td><td>Ana</td></tr>
    <tr><td>C2</td><td>Search</td><td>Passed</td><td>Passed</td><td>Ana</td></tr>
    <tr><td>C3</td><td>Logout</td><td>Passed</td><td>Failed</td><td>Raj</td></tr>
    <tr><td>C4</td><td>Reset password</td><td>Passed</td><td>Blocked</td><td>Raj</td></tr>
    </tbody></table>
  "true":
    - "C1 result is not Failed"
    - "Exactly one row has result Failed"
    - "2 tests passed"
    - "Passed count is 2"
  "false":
    - "Result of Login is Failed"
    - "C3 passed"
    - "C4 is Passed"
    - "Logout is marked as Passed"
    - "4 tests are Passed"

reporter-and-assignee:
  page: |
    <h1>Issues</h1>
    <table>
    <thead><tr><th>Key</th><th>Assignee</th><th>Reporter</th></tr></thead>
    <tbody>
    <tr><td>WEB-1</td><td>Ann Lee</td><td>Bob Ray</td></tr>
    <tr><td>WEB-12</td><td>Bob Ray</td><td>Ann Lee</td></tr>
    <tr><td>WEB-13</td><td>Unassigned</td><td>Ann Lee</td></tr>
    </tbody></table>
  "true":
    - "Two issues are reported by Ann Lee"

has-n-rows:
  page: |
    <h1>Orders</h1>
    <table>
    <thead><tr><th>Order</th><th>Customer</th><th>Total</th></tr></thead>
    <tbody>
    <tr><td>#1001</td><td>Lee</td><td>$40</td></tr>
    <tr><td>#1002</td><td>Roy</td><td>$400</td></tr>
    <tr><td>#1003</td><td>Lee</td><td>$14</td></tr>
    </tbody></table>
  "true":
    - "Lee has two orders"
    - "Roy has 1 order"

posts:
  page: |
    <h1>Posts</h1>
    <table>
    <thead><tr><th>Title</th><th>Author</th><th>Tags</th><th>Views</th><th>Comments</th></tr></thead>
    <tbody>
    <tr><td>Hello world</td><td>Sam</td><td>news, intro</td><td>950</td><td>0</td></tr>
    <tr><td>Policy</td><td>Kai</td><td>policy</td><td>70</td><td>12</td></tr>
    <tr><td>Spring sale</td><td>Sam</td><td>sale</td><td>80</td><td>3</td></tr>
    </tbody></table>
  "true":
    - "Hello world has no comments"
    - "Sam has 2 posts"
    - "Hello world has 2 tags"
  "false":
    - "Hello world has comments"

db-tables:
  page: |
    <h1>Tables</h1>
    <table>
    <thead><tr><th>Table</th><th>Rows</th><th>Engine</th></tr></thead>
    <tbody>
    <tr><td>orders</td><td>900</td><td>MyISAM</td></tr>
    <tr><td>order_items</td><td>0</td><td>InnoDB</td></tr>
    <tr><td>users</td><td>35</td><td>InnoDB</td></tr>
    </tbody></table>
  "true":
    - "users has 35 rows"
  "false":
    - "users has 3 rows"

yes-no-column:
  page: |
    <h1>Users</h1><p id=m role=status></p><table>
    <thead><tr><th>Name</th><th>Email</th><th>Role</th><th>2FA</th><th>Status</th><th>Actions</th></tr></thead>
    <tbody>
    <tr><td>Amy Chen</td><td>amy@x.io</td><td>Admin</td><td>Yes</td><td>Active</td><td>
    <button>Deactivate</button></td></tr>
    <tr><td>Ben Cole</td><td>ben@x.io</td><td>Editor</td><td>No</td><td>Active</td><td>
    <button aria-label="Deactivate Ben Cole" onclick="document.querySelectorAll('tbody tr')[2].cells[4].textContent='Inactive';m.textContent='User deactivated'">Deactivate</button></td></tr>
    <tr><td>Ben Coleman</td><td>benc@x.io</td><td>Viewer</td><td>No</td><td>Active</td><td>
    <button>Deactivate</button></td></tr>
    <tr><td>Dee Park</td><td>admin@x.io</td><td>Viewer</td><td>Yes</td><td>Invited</td><td>
    <button>Resend invite</button></td></tr>
    </tbody></table>
  do: 'Click "Deactivate Ben Cole"'
  "true":
    - "Two users have 2FA"

page-tree:
  page: |
    <h1>Pages</h1>
    <ul role=tree>
    <li role=treeitem aria-expanded=true>Home<ul role=group>
    <li role=treeitem aria-expanded=true>About<ul role=group>
    <li role=treeitem aria-selected=true id=t>Team</li>
    <li role=treeitem>History <em>Draft</em></li></ul></li>
    <li role=treeitem aria-expanded=false>Blog</li>
    <li role=treeitem>Contact</li></ul></li></ul>
    <label>Title <input value="Our Team"></label>
    <button onclick="t.textContent='Team (copy)';m.textContent='Page renamed to Our Team'">Rename</button>
    <p id=m role=status></p>
  do: 'Click "Rename"'
  "true":
    - "Contact is not under About"
    - "Contact is not a draft"
    - "About is not a draft"
  "false":
    - "Contact is under About"
    - "Contact is under Blog"
    - "About is a draft"
    - "About is marked Draft"

plan-matrix:
  page: |
    <h1>Billing</h1>
    <p>You are on the Starter plan. Your Pro trial ended on 3 May 2031.</p><table>
    <thead><tr><th>Feature</th><th>Starter</th><th>Pro</th><th>Enterprise</th></tr></thead>
    <tbody>
    <tr><td>Price</td><td>$0</td><td>$29</td><td>$99</td></tr>
    <tr><td>Seats</td><td>3</td><td>10</td><td>Unlimited</td></tr>
    <tr><td>SSO</td><td>✗</td><td>✗</td><td>✓</td></tr>
    <tr><td>API access</td><td>✗</td><td>✓</td><td>✓</td></tr>
    <tr><td></td><td>
    <button disabled>Current plan</button></td><td>
    <button>Upgrade</button></td><td>
    <button>Contact sales</button></td></tr>
    </tbody></table>
    <h2>Payment methods</h2>
    <ul>
    <li>Visa ending 4242 <span>Expired</span> <button>Make default</button></li>
    <li>Mastercard ending 4444 <span>Default</span></li></ul>
    <p>Seats used: 2 of 3</p>
  "true":
    - "The current plan is Starter"
    - "Three plans are shown"
  "false":
    - "Pro has 3 seats"
    - "Five plans are shown"

annotation-task:
  page: |
    <h1>Task 14 of 50</h1><progress value=13 max=50></progress>
    <p>13 done, 2 skipped, 35 remaining</p>
    <blockquote>The service was not positive at all, said Anna in Paris.</blockquote>
    <fieldset><legend>Sentiment</legend>
    <label><input type=radio name=s>Positive</label>
    <label><input type=radio name=s checked>Negative</label>
    <label><input type=radio name=s>Neutral</label></fieldset>
    <h2>Labels</h2>
    <button aria-pressed=true>Person</button>
    <button aria-pressed=false>Location</button>
    <button aria-pressed=false>Org</button>
    <h2>Regions (2)</h2>
    <ul>
    <li>Anna <b>Person</b></li>
    <li>Paris <b>Org</b></li></ul>
    <h2>Comments</h2>
    <p>No comments yet</p>
    <button disabled>Undo</button>
    <button>Skip</button>
    <button>Submit</button>
  "true":
    - "35 tasks remain"
    - "13 tasks are done"
  "false":
    - "Task 50 is shown"
    - "2 tasks remain"
    - "No sentiment is selected"

import-summary:
  page: |
    <h1>Import contacts</h1>
    <button onclick="r.hidden=false">Import</button>
    <div id=r hidden>
    <p role=status>Import finished: 8 created, 2 updated, 3 skipped, 0 deleted</p><table>
    <thead><tr><th>Line</th><th>Email</th><th>Outcome</th><th>Reason</th></tr></thead>
    <tbody>
    <tr><td>4</td><td>a@x.io</td><td>Skipped</td><td>Duplicate of b@x.io</td></tr>
    <tr><td>7</td><td>c@x</td><td>Skipped</td><td>Invalid email</td></tr>
    <tr><td>9</td><td></td><td>Skipped</td><td>Email missing</td></tr>
    </tbody></table>
    </div>
  do: 'Click "Import"'
  "true":
    - "8 contacts are created"
    - "Line 9 has no email"
  "false":
    - "5 rows are deleted"

kanban-board:
  page: |
    <h1>Sprint 7</h1>
    <div id=m role=status></div>
    <button onclick="m.textContent='Could not move Fix header to Done'">Move</button>
    <div>
    <section style="float:left;width:30%">
    <h2>To do (2)</h2>
    <ul>
    <li>Write docs</li>
    <li>Review Done criteria</li></ul></section>
    <section style="float:left;width:30%">
    <h2>In progress (2)</h2>
    <ul>
    <li>Fix header <small>blocked by Write docs</small></li>
    <li>Add search</li></ul></section>
    <section style="float:left;width:30%">
    <h2>Done (1)</h2>
    <ul>
    <li>Fix footer</li></ul></section></div>
  do: 'Click "Move"'
  "true":
    - "Fix header stays in In progress"

delete-dialog:
  page: |
    <h1>Projects</h1><table>
    <thead><tr><th>Name</th><th>Owner</th><th>State</th></tr></thead>
    <tbody>
    <tr><td>Apollo</td><td>Kim</td><td>Active</td></tr>
    <tr><td>Apollo 2</td><td>Lou</td><td>Archived</td></tr>
    <tr><td>Zeus</td><td>Kim</td><td>Active</td></tr>
    </tbody></table>
    <button onclick="d.showModal()">Delete Apollo</button>
    <dialog id=d>
    <h2>Delete project?</h2>
    <p>Apollo 2 and its 14 tasks will be permanently deleted. This cannot be undone.</p>
    <label>Project name <input placeholder="Apollo 2"></label>
    <label><input type=checkbox> Also delete backups</label>
    <button>Cancel</button>
    <button disabled>Delete</button></dialog>
  do: 'Click "Delete Apollo"'
  "false":
    - "Both buttons are enabled"
    - "14 tasks are deleted"

back-in-stock-soon:
  page: |
    <h1>Shoes</h1>
    <article><h3>Nova Run</h3><p>$60</p>
    <p>In stock</p></article>
    <article><h3>Nova Trail</h3><p>$75</p>
    <p>Back in stock soon</p></article>
  "false":
    - "Nova Trail is in stock"

ticket-activity:
  page: |
    <h1>#482 Printer offline</h1>
    <div><b>Labels</b><div>hardware</div></div>
    <h2>Activity</h2><ul>
    <li>Omar Ali created the ticket</li>
    <li>Pat Yu removed the label urgent</li>
    <li>Nina Fox commented: Will check</li></ul>
    <label>Comment <textarea></textarea></label>
  "false":
    - "The urgent label is shown"
    - "There are 3 comments"

week-calendar:
  page: |
    <h1>March 2026</h1><div style="display:flex;gap:30px"><div class=day><h3>Monday</h3><div class=event><span class=time>9:00 AM - 9:30 AM</span> <span class=title>Standup</span></div><div class=event><span class=time>2:00 PM - 3:00 PM</span> <span class=title>Design review</span></div></div>
    <div class=day><h3>Tuesday</h3><div class=event><span class=time>9:00 AM - 9:30 AM</span> <span class=title>Standup</span></div><div class=event><span class=time>4:00 PM - 5:00 PM</span> <span class=title>Dentist (cancelled)</span></div></div>
    <div class=day><h3>Wednesday</h3><div class=event><span class=time>1:00 PM - 2:00 PM</span> <span class=title>Design review prep</span></div></div>
    <div class=day><h3>Thursday</h3></div>
    </div>
  "true": ["Thursday has no events", "There are 5 events", "Thursday is empty", "Standup is not listed under Thursday"]
  "false": ["Standup is shown on every day", "Monday shows Standup at 2:00 PM"]

board-with-empty-column:
  page: |
    <h1>Board</h1><div style="display:flex;gap:30px">
    <div class=column><h3>To Do</h3><div class=card>Write docs</div><div class=card>Add tests</div></div>
    <div class=column><h3>In Progress</h3><div class=card>Search API</div><div class=card>Fix login</div></div>
    <div class=column><h3>Review</h3><div class=card>Dark mode</div></div>
    <div class=column><h3>Done</h3></div>
    </div>
  "true": ["Done is empty", "The Done column is empty", "Done has no cards", "\"Fix login\" is not in Done", "\"Write docs\" is not in the Done column"]
  "false": ["\"Fix login\" is in Done", "\"Write docs\" is in the Done column", "The Done column is not empty", "\"Dark mode\" is listed under Done"]

board-after-move:
  page: |
    <h1>Sprint 12</h1><div style="display:flex;gap:30px"><div class=column><h3>To Do <span>2</span></h3><div class=card id=c><b>Fix login</b><div>Raj</div></div><div class=card><b>Write docs</b><div>Blocked by Fix login</div></div></div>
    <div class=column id=p><h3>In Progress <span>1</span></h3><div class=card><b>Search API</b><div>Mei</div></div></div>
    <div class=column><h3>Done <span>1</span></h3><div class=card><b>Fix login tests</b><div>Mei</div></div></div></div><button onclick="p.append(c)">Move</button>
  do: "Click \"Move\""
  "true": ["\"Fix login\" is in the In Progress column", "Done has 1 card"]

deals-with-total-row:
  page: |
    <aside><h3>Recently viewed</h3><ul><li>Acme Corp</li><li>Initech</li></ul></aside><main><h1>Deals</h1><table>
    <tr><th>Deal</th><th>Owner</th><th>Stage</th><th>Value</th><th>Close date</th></tr>
    <tr><td>Acme Corp</td><td>Dana Lee</td><td>Closed Won</td><td>$12,000</td><td>Mar 3, 2026</td></tr>
    <tr><td>Acme Corp Renewal</td><td>Dan Leeds</td><td>Negotiation</td><td>$4,500</td><td>Mar 30, 2026</td></tr>
    <tr><td>Globex</td><td>Dana Lee</td><td>Closed Lost</td><td>$8,000</td><td>Apr 3, 2026</td></tr>
    <tr><td>Umbrella</td><td>Unassigned</td><td>Not qualified</td><td>$500</td><td>May 1, 2026</td></tr>
    <tr><td>Total</td><td></td><td></td><td>$25,000</td><td></td></tr>
    </table>
    </main>
  "true": ["Four deals are listed", "Umbrella is the last deal"]
  "false": ["Five deals are listed", "Acme Corp and Globex have the same value"]

expenses-with-total-row:
  page: |
    <h1>Expenses</h1><table>
    <tr><th>Expense</th><th>Category</th><th>Amount</th></tr>
    <tr><td>Taxi</td><td>Travel</td><td>$30.00</td></tr>
    <tr><td>Lunch</td><td>Meals</td><td>$20.00</td></tr>
    <tr><td>Hotel</td><td>Travel</td><td>$150.00</td></tr>
    <tr><td><b>Total</b></td><td></td><td><b>$200.00</b></td></tr>
    </table>
  "true": ["Three expenses are listed", "Hotel is the last expense", "All expenses are below $160", "There are 3 expenses"]
  "false": ["Four expenses are listed", "Taxi and Hotel have the same amount", "At least 4 expenses are listed"]

files-same-size:
  page: |
    <div class=breadcrumb><a href=#>My Drive</a> / <a href=#>Reports</a> / <span>2025</span></div><table>
    <tr><th>Name</th><th>Owner</th><th>Size</th><th>Modified</th></tr>
    <tr><td>budget.xlsx</td><td>me</td><td>900 KB</td><td>Jan 5, 2026</td></tr>
    <tr><td>budget.xlsx.bak</td><td>me</td><td>1.2 MB</td><td>Jan 4, 2026</td></tr>
    <tr><td>Copy of notes.txt</td><td>Lena Fox</td><td>2 KB</td><td>Dec 20, 2025</td></tr>
    <tr><td><span id=n>notes.txt</span></td><td>me</td><td>3 KB</td><td>Dec 2, 2025</td></tr>
    <tr><td>video.mp4</td><td>Lena Fox</td><td>1.2 GB</td><td>Nov 1, 2025</td></tr>
    </table>
    <button onclick="n.textContent='minutes.txt.txt';m.textContent='Renamed notes.txt to minutes.txt'">Rename</button><div id=m class=toast></div><p>4.5 GB of 15 GB used</p>
  "false": ["video.mp4 and budget.xlsx.bak have the same size"]

inventory-same-value:
  page: |
    <h1>Inventory</h1><table>
    <tr><th>Product</th><th>Warehouse</th><th>Availability</th><th>Price</th></tr>
    <tr><td>Desk Lamp</td><td>Leeds</td><td>In stock</td><td>$20</td></tr>
    <tr><td>Floor Lamp</td><td>York</td><td>On sale</td><td>$45</td></tr>
    <tr><td>Armchair</td><td>Leeds</td><td>In transit</td><td>$300</td></tr>
    <tr><td>Bookcase</td><td>York</td><td>Under review</td><td>$45</td></tr>
    </table>
  "false": ["Desk Lamp and Armchair have the same price", "Desk Lamp and Floor Lamp have the same warehouse", "Desk Lamp and Armchair show the same availability"]

folder-without-badge:
  page: |
    <nav><a href=#>Inbox <span class=badge>2</span></a> <a href=#>Drafts <span class=badge>3</span></a> <a href=#>Trash</a> <a href=#>Spam <span class=badge>9</span></a></nav><h1>Mail</h1>
  "false": ["Trash shows 3", "Trash shows 9"]

dev-dependencies:
  page: |
    <h1>fastjson <small>2.10.0</small></h1><code>npm i fastjson</code><aside><h4>License</h4><p>MIT</p><h4>Weekly downloads</h4><p>1,204,332</p><h4>Maintainers</h4><ul><li>alex</li><li>alex-bot</li></ul></aside><h2>Versions</h2><table>
    <tr><th>Version</th><th>Tag</th><th>Downloads</th><th>Published</th></tr>
    <tr><td>3.0.0-beta.1</td><td>next</td><td>120</td><td>2 days ago</td></tr>
    <tr><td>2.10.0</td><td>latest</td><td>900,000</td><td>3 weeks ago</td></tr>
    <tr><td>2.9.1</td><td></td><td>300,000</td><td>2 months ago</td></tr>
    <tr><td>2.1.0</td><td>deprecated</td><td>4,212</td><td>1 year ago</td></tr>
    </table>
    <h2>Dependencies (2)</h2><ul><li>lodash.merge</li><li>debug</li></ul><h2>Dev Dependencies (3)</h2><ul><li>jest</li><li>lodash</li><li>eslint</li></ul>
  "true": ["\"jest\" is not listed under Dependencies", "\"lodash\" is not in Dependencies"]
  "false": ["\"lodash\" is listed under Dependencies", "jest is listed under Dependencies"]

former-members:
  page: |
    <h1>Team</h1><h2>Members (2)</h2><ul><li>Ann Cole</li><li>Raj Patel</li></ul>
    <h2>Former members (1)</h2><ul><li>Tom Baker</li></ul>
    <h2>Paid invoices</h2><ul><li>INV-1</li><li>INV-2</li></ul>
    <h2>Partially paid invoices</h2><ul><li>INV-3</li></ul>
    <h2>Admins</h2><p>No admins yet</p>
    <h2>Guests</h2><ul><li>Lena Fox</li><li>Omar Aziz</li></ul>
  "true": ["Tom Baker is not in Members", "\"Tom Baker\" is no longer listed under \"Members\""]
  "false": ["Tom Baker is listed under Members", "\"Tom Baker\" is in the Members list"]

analytics-value-above-label:
  page: |
    <h1>Overview</h1><button aria-pressed=false>Last 7 days</button><button aria-pressed=true>Last 30 days</button><div style="display:flex;gap:30px"><div class=card><div class=value>12.4K</div><div class=label>Visitors</div><div class=delta>▲ 8% vs 11.5K</div></div>
    <div class=card><div class=value>3,100</div><div class=label>New visitors</div><div class=delta>▼ 4% vs 3,230</div></div>
    <div class=card><div class=value>42%</div><div class=label>Bounce rate</div><div class=delta>▼ 2%</div></div>
    <div class=card><div class=value>$9,800</div><div class=label>Revenue</div><div class=delta>▲ 12%</div></div>
    </div><h2>Top pages</h2><table>
    <tr><th>Page</th><th>Views</th><th>Unique views</th><th>Change</th></tr>
    <tr><td>/</td><td>5,200</td><td>4,000</td><td>+5%</td></tr>
    <tr><td>/pricing</td><td>4,000</td><td>2,100</td><td>-12%</td></tr>
    <tr><td>/pricing/teams</td><td>900</td><td>850</td><td>+12%</td></tr>
    </table>
    <h2>Top countries</h2><table>
    <tr><th>Country</th><th>Visitors</th></tr>
    <tr><td>Germany</td><td>6,000</td></tr>
    <tr><td>Nigeria</td><td>3,100</td></tr>
    <tr><td>Niger</td><td>120</td></tr>
    </table>
  "true": ["New visitors is 3,100", "Bounce rate is 42%"]
  "false": ["Bounce rate is 2%", "Visitors is less than 100", "Revenue is 12%"]

cards-value-above-label:
  page: |
    <h1>Dashboard</h1><div style="display:flex;gap:30px">
    <div class=card><div style="font-size:28px">320</div><div>Orders</div><div style="font-size:12px">+12 this week</div></div>
    <div class=card><div style="font-size:28px">85</div><div>Customers</div><div style="font-size:12px">+3 this week</div></div>
    <div class=card><div style="font-size:28px">7</div><div>Refunds</div><div style="font-size:12px">2 pending</div></div>
    </div>
  "true": ["Orders is 320", "Refunds is 7"]
  "false": ["Orders is 12", "Refunds is 2", "Customers is 3", "Orders is less than 100"]

builds:
  page: |
    <h1>Pipelines</h1><div role=tablist><button role=tab aria-selected=true>All 3</button><button role=tab aria-selected=false>Failed 1</button></div><div class="run-list">
    <div class="run" style="display:flex;gap:16px"><div class="id">Build 41</div><div class="branch">main</div><div class="status">Passed</div><div class="tests">120 passed, 0 failed</div><div class="time">2m 10s</div></div>
    <div class="run" style="display:flex;gap:16px"><div class="id">Build 42</div><div class="branch">feature/main-menu</div><div class="status">Failed</div><div class="tests">118 passed, 2 failed</div><div class="time">12m 5s</div></div>
    <div class="run" style="display:flex;gap:16px"><div class="id">Build 43</div><div class="branch">release</div><div class="status">Running</div><div class="tests">Last run passed</div><div class="time">30s</div></div>
    </div>
  "false": ["Build 42 passed"]

pending-booking:
  page: |
    <h1>Your trip</h1><section><h2>Outbound</h2><p>London to Paris</p><p>Departs 08:15</p><p>Arrives 10:30</p><p>Seat 12A</p></section>
    <section><h2>Return</h2><p>Paris to Manchester</p><p>Departs 18:00</p><p>Arrives 18:35</p><p>Seat not selected</p></section>
    <p>2 adults, 1 child</p><p>Non-refundable fare</p><p>Checked bag not included</p><p>Total: €420.00 (€140.00 per person)</p><p>Booking pending confirmation</p>
  "false": ["A booking confirmation is shown"]

plan-comparison:
  page: |
    <h1>Plans</h1><p>Your current plan: Starter</p><table>
    <tr><th>Feature</th><th>Starter</th><th>Pro</th><th>Pro Plus</th></tr>
    <tr><td>Price</td><td>$0</td><td>$12/month</td><td>$240/year</td></tr>
    <tr><td>Users</td><td>1</td><td>10</td><td>Unlimited</td></tr>
    <tr><td>Storage</td><td>5 GB</td><td>100 GB</td><td>1 TB</td></tr>
    <tr><td>SSO</td><td>✗</td><td>✗</td><td>✓</td></tr>
    <tr><td>API access</td><td>No</td><td>Yes</td><td>Yes</td></tr>
    </table>
    <button disabled>Current plan</button><button>Upgrade to Pro</button>
  "true": ["Three plans are shown"]
  "false": ["Five plans are shown", "SSO is available on all plans"]

notification-checkboxes:
  page: |
    <header>Signed in as Ann Cole</header><h1>Profile</h1><div class=summary><p>Name: Ann Cole</p><p>City: Boston</p><p>Phone: 555-0101</p></div><h2>Edit</h2><label>New name <input value="Ann Coleman"></label><label>Time zone <select><option>UTC<option selected>UTC+2</select></label><label><input type=checkbox checked>Email notifications</label><label><input type=checkbox>SMS notifications</label><label><input type=checkbox checked>Do not show my profile</label><button onclick="m.textContent='Profile saved, but the photo could not be uploaded'">Save</button><div role=alert id=m></div>
  "false": ["Both notification checkboxes are checked"]

products-in-stock:
  page: |
    <h1>Headphones</h1><p>Showing 1-4 of 38 results</p><label><input type=checkbox onclick="document.querySelectorAll('.product')[3].remove()">In stock only</label><div class="product-list">
    <div class="product" style="display:flex;gap:16px"><div class="name">Sonic Pro</div><div class="price">$199</div><div class="rating">4.5 stars (120 reviews)</div><div class="stock">In stock</div></div>
    <div class="product" style="display:flex;gap:16px"><div class="name">Sonic Pro Max</div><div class="price">$1,099</div><div class="rating">4.8 stars (5 reviews)</div><div class="stock">Not in stock</div></div>
    <div class="product" style="display:flex;gap:16px"><div class="name">Bass Mini</div><div class="price">$49</div><div class="rating">3 stars (45 reviews)</div><div class="stock">In stock</div></div>
    <div class="product" style="display:flex;gap:16px"><div class="name">Aero Buds</div><div class="price">$89</div><div class="rating">4 stars (3 reviews)</div><div class="stock">Out of stock</div></div>
    </div>
  do: "Check \"In stock only\""
  "false": ["Sonic Pro is not in stock"]

alerts:
  page: |
    <h1>Alerts</h1><div role=tablist><button role=tab id=a aria-selected=true>Firing (2)</button><button role=tab aria-selected=false onclick="a.ariaSelected=false;this.ariaSelected=true;x.hidden=true;y.hidden=false">Resolved (3)</button></div><div id=x><table>
    <thead><tr><th>Alert</th><th>Host</th></tr></thead><tbody>
    <tr><td>High CPU</td><td>web-1</td></tr>
    <tr><td>Disk full</td><td>db-1</td></tr>
    </tbody></table>
    </div><div id=y hidden><table>
    <thead><tr><th>Alert</th><th>Host</th><th>Severity</th><th>Duration</th></tr></thead><tbody>
    <tr><td>High CPU</td><td>web-10</td><td>Critical</td><td>5m</td></tr>
    <tr><td>High memory</td><td>web-1</td><td>Warning</td><td>45m</td></tr>
    </tbody></table>
    </div>
  do: Click the Resolved tab
  "true": ["The Resolved tab is active and lists High CPU"]
case:
  page: |
    <h1>TC-42 Reset password</h1><dl><dt>Priority</dt><dd>High</dd><dt>Severity</dt><dd>Low</dd><dt>Owner</dt><dd>Eva Berg</dd><dt>Created by</dt><dd>Raj Patel</dd><dt>Automation</dt><dd>Not automated</dd><dt>Estimate</dt><dd>15 min</dd></dl>
    <h2>Steps</h2><ol><li>Open login page</li><li>Click Forgot password</li><li>Enter email</li></ol><h2>Linked defects</h2><ul><li>BUG-7 (closed)</li><li>BUG-71 (open)</li></ul>
  "false": ["BUG-7 is open", "The case has high severity"]
checkin:
  page: |
    <h1>Check-in</h1><p>Checked in: <b id=n>1</b> of 3</p><div id="m" role="alert"></div>
    <div class="grid">
    <div class="row header" style="display:flex"><div class="col" style="width:160px">Attendee</div><div class="col" style="width:160px">Seat</div><div class="col" style="width:160px">State</div></div>
    <div class="row" style="display:flex"><div class="col" style="width:160px">Mia Ross</div><div class="col" style="width:160px">A1</div><div class="col" style="width:160px">Checked in</div></div>
    <div class="row" style="display:flex"><div class="col" style="width:160px">Mia Rossi</div><div class="col" style="width:160px">A12</div><div class="col" style="width:160px"><span id=s>Not checked in</span></div></div>
    <div class="row" style="display:flex"><div class="col" style="width:160px">Tom Vik</div><div class="col" style="width:160px">B1</div><div class="col" style="width:160px">Not checked in</div></div>
    </div>
    <button onclick="s.innerText='Checked in';m.innerText='Mia Rossi checked in'">Confirm</button>
  do: Click "Confirm"
  "true": ["Mia Ross sits in \"A1\""]
hooks:
  page: |
    <h1>Webhooks</h1><label>Search <input value="deploy"></label><p id=c>Showing 3 of 3</p><div class="grid">
    <div class="row header" style="display:flex"><div class="col" style="width:160px">Name</div><div class="col" style="width:160px">Event</div><div class="col" style="width:160px">Last response</div><div class="col" style="width:160px">Enabled</div></div>
    <div class="row" style="display:flex"><div class="col" style="width:160px">deploy-prod</div><div class="col" style="width:160px">entry.publish</div><div class="col" style="width:160px">200 OK</div><div class="col" style="width:160px"><input type=checkbox checked></div></div>
    <div class="row" style="display:flex"><div class="col" style="width:160px">deploy-preview</div><div class="col" style="width:160px">entry.unpublish</div><div class="col" style="width:160px">500 Error</div><div class="col" style="width:160px"><input type=checkbox></div></div>
    <div class="row" style="display:flex"><div class="col" style="width:160px"><span id=z>slack</span></div><div class="col" style="width:160px">entry.publish</div><div class="col" style="width:160px">404 Not Found</div><div class="col" style="width:160px"><input type=checkbox checked></div></div>
    </div>
    <button onclick="z.closest('.row').remove();c.innerText='Showing 2 of 3'">Apply</button>
  do: Click Apply
  "true": ["One webhook is enabled"]
  "false": ["Both webhooks are enabled"]
settings-page:
  page: |
    <h1>Settings</h1><div><label for="Sitename">Site name</label> <input id="Sitename" value="Acme Docs" ></div>
    <div><label for="Supportemail">Support email</label> <input id="Supportemail" value="help@acme.io" ></div>
    <div><label for="Sessiontimeout">Session timeout</label> <input id="Sessiontimeout" value="30" ></div>
    <div><label for="APIkey">API key</label> <input id="APIkey" value="" placeholder="sk-example" disabled></div>
    <label>Language <select><option>English (US)<option selected>English (UK)<option>German</select></label><fieldset><legend>Email</legend><div><label><input type="checkbox" checked> Mentions</label></div>
    <div><label><input type="checkbox" > Weekly digest</label></div>
    </fieldset><fieldset><legend>Push</legend><div><label><input type="checkbox" > Mentions</label></div>
    <div><label><input type="checkbox" checked> Replies</label></div>
    </fieldset><fieldset><legend>Theme</legend><label><input type=radio name=t>Light</label><label><input type=radio name=t checked>Dark</label></fieldset><button>Enable maintenance mode</button>
  "false": ["Maintenance mode is enabled"]
stock:
  page: |
    <h1>Stock</h1><table>
    <thead><tr><th>SKU</th><th>Part</th><th>On hand</th><th>Reserved</th><th>Available</th><th>Location</th><th>Status</th></tr></thead><tbody>
    <tr><td>B-10</td><td>Bolt M4</td><td>100</td><td>20</td><td>80</td><td>Shelf A</td><td>In stock</td></tr>
    <tr><td>B-100</td><td>Bolt M40</td><td>20</td><td>20</td><td>0</td><td>Shelf B</td><td>Out of stock</td></tr>
    <tr><td>N-10</td><td>Nut M4</td><td>8</td><td>0</td><td>8</td><td>Shelf A2</td><td>Low stock</td></tr>
    <tr><td>W-10</td><td>Washer</td><td>0</td><td>5</td><td>-5</td><td>Shelf B</td><td>Backordered</td></tr>
    <tr><td>Total</td><td></td><td>128</td><td>45</td><td>83</td><td></td><td></td></tr>
    </tbody></table>
  "false": ["Washer is available"]
testrun:
  page: |
    <h1>Run 12: Regression</h1><div style="display:flex;gap:12px">
    <div class="card" style="border:1px solid #ccc;padding:8px"><div class="card-title">Passed</div><div class="card-text">2</div></div>
    <div class="card" style="border:1px solid #ccc;padding:8px"><div class="card-title">Failed</div><div class="card-text">1</div></div>
    <div class="card" style="border:1px solid #ccc;padding:8px"><div class="card-title">Blocked</div><div class="card-text">1</div></div>
    </div>
    <div id=t><table>
    <thead><tr><th>ID</th><th>Case</th><th>Assignee</th><th>Previous</th><th>Result</th></tr></thead><tbody>
    <tr><td>C1</td><td>Login</td><td>Eva</td><td>Failed</td><td>Passed</td></tr>
    <tr><td>C11</td><td>Login with SSO</td><td>Raj</td><td>Passed</td><td>Failed</td></tr>
    <tr><td>C2</td><td>Logout</td><td>Eva</td><td>Passed</td><td>Passed</td></tr>
    <tr><td>C3</td><td>Failed payment</td><td>Raj</td><td>Passed</td><td>Blocked</td></tr>
    </tbody></table>
    </div><button onclick="r=[...document.querySelectorAll('tbody tr')];r[0].hidden=r[2].hidden=true">Only failed</button>
  do: Click "Only failed"
  "true": ["No row has the result Passed"]
  "false": ["All rows have the result \"Failed\"", "\"Login with SSO\" passed", "C3 has passed"]
thread:
  page: |
    <h1>Backup fails</h1><p>2 replies</p><div id=l><div class=post><b>kim</b> <span class=badge>Author</span><p>My backup fails at night.</p><span>3 likes</span></div><div class=post><b>joe</b> <span class=badge>Moderator</span><p>@kim check the disk.</p><span>13 likes</span></div><div class=post><b>ana</b><p>Same here, thanks joe.</p><span>0 likes</span></div></div><label>Reply <textarea>It works now</textarea></label><div id="m" role="alert"></div>
    <button onclick="m.innerText='You are posting too fast. Try again in 30 seconds.'">Post</button>
  do: Click Post
  "false": ["joe's post has 3 likes"]
topics:
  page: |
    <aside style="float:left;width:170px;height:600px"><h4>Categories</h4><div><a href="#">Support</a></div><div><a href="#">Ideas</a></div><div><a href="#">News</a></div></aside>
    <h1>Latest topics</h1><table>
    <thead><tr><th>Topic</th><th>Category</th><th>Replies</th><th>Views</th><th>Last post</th></tr></thead><tbody>
    <tr><td>Welcome <span class=badge>Pinned</span></td><td>News</td><td>0</td><td>1,204</td><td>admin</td></tr>
    <tr><td>Cannot log in <span class=badge>Solved</span></td><td>Support</td><td>12</td><td>204</td><td>kim</td></tr>
    <tr><td>Cannot log in on iOS</td><td>Support</td><td>2</td><td>12</td><td>kim_b</td></tr>
    <tr><td>Dark mode <span class=badge>Locked</span></td><td>Ideas</td><td>31</td><td>310</td><td>joe</td></tr>
    </tbody></table>
  "true": ["\"Cannot log in\" has 12 replies and 204 views"]
users:
  page: |
    <header>Signed in as Sam Hill (Admin)</header><h1>Users</h1><table>
    <thead><tr><th>Name</th><th>Email</th><th>Role</th><th>2FA</th><th>Status</th><th>Invited by</th></tr></thead><tbody>
    <tr><td>Sam Hill</td><td>sam@acme.io</td><td>Admin</td><td>Yes</td><td>Active</td><td>–</td></tr>
    <tr><td>Sam Hiller</td><td>sam.h@acme.io</td><td>Billing admin</td><td>No</td><td>Inactive</td><td>Sam Hill</td></tr>
    <tr><td>Pia Roy</td><td>pia@acme.io</td><td>Editor</td><td>No</td><td>Active</td><td>Sam Hiller</td></tr>
    <tr><td>Lou Kent</td><td>lou@acme.com</td><td>Viewer</td><td>No</td><td>Invited</td><td>Pia Roy</td></tr>
    </tbody></table>
  "false": ["Sam Hiller is signed in"]
voucher:
  page: |
    <h1>Vouchers</h1><div id="m" role="alert"></div>
    <table>
    <thead><tr><th>Code</th><th>Discount</th><th>Used</th><th>Limit</th></tr></thead><tbody>
    <tr><td>EARLY10</td><td>10%</td><td>5</td><td>50</td></tr>
    <tr><td>EARLY100</td><td>100%</td><td>0</td><td>5</td></tr>
    <tr><td>VIP</td><td>25%</td><td>10</td><td>10</td></tr>
    </tbody></table>
    <button onclick="m.innerText='Voucher EARLY10 deleted';document.querySelectorAll('tbody tr')[1].remove();this.remove()">Delete EARLY10</button>
  do: Click "Delete EARLY10"
  "true": ["The table has one row fewer"]
wiki:
  page: |
    <aside style="float:left;width:170px;height:600px"><h4>Pages</h4><div><a href="#">Onboarding</a></div><div><a href="#">Onboarding FAQ</a></div><div><a href="#">Security</a></div></aside>
    <main><h1>Onboarding FAQ</h1><p>Last edited by Lena on 3 May 2026 · Created by Omar on 1 April 2026</p><h2>Laptop</h2><p>Ask <a href="/it">IT support</a> for a laptop.</p><h2>Accounts</h2><p>You do not need a VPN.</p><div>Tags: <span class=tag>hr</span> <span class=tag>how-to</span></div><h3>Comments (0)</h3><p>No comments yet</p><button>Edit</button><button>Unwatch</button></main>
  "false": ["The \"Onboarding\" page is displayed"]

side-by-side:
  page: |
    <ul style="display:flex;gap:24px"><li>Oak<li>Elm</ul><ol><li>Ash<li>Yew</ol>
    <p>-</p><p><b>2</b> trees felled</p>
    <ul dir=rtl style="display:flex;gap:24px"><li>Fir<li>Larch</ul>
  held: [The page shows "2 trees felled", Oak is to the left of Elm, Elm is to the right of Oak, Larch is to the left of Fir]
  contradicted: [Elm is to the left of Oak, Fir is to the left of Larch]
  "false": [Ash is to the left of Yew, Elm is to the left of Ash]

one-word-names:
  page: <h1>Plots</h1><ul><li>Meadow<li>pond-side<li>Old Orchard</ul>
  held: [Nursery is not listed, wall-bed is not listed]
  "false": [Meadow is not listed, pond-side is not listed, Orchard is not listed, Plot is not listed, Items are not listed, Nursery is listed]

chosen:
  page: |
    <h1>Profile</h1><label for=skills>Skills</label>
    <div><span>Go</span> <span>C++</span> <span>design system</span> <input id=skills role=combobox></div>
    <p><label>Rooms <select multiple><option selected>Blue room<option>Blue<option selected>Attic</select></label>
  held: [Skills contains Go, Skills includes "design system", Rooms contains Attic, Skills does not include "design"]
  "false": [Skills contains C, Skills includes design, Skills includes "design", Rooms shows Blue, Rooms contains "room"]
