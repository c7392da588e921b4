# Tables that hold more than records, or no records at all.

a-group-heading-names-no-column:
  page: |
    <table><tr><th>Title<th>Owner
    <tr><th colspan="2">Urgent
    <tr><td>Slow checkout<td>Mira</table>
  spec: |
    steps:
      - expect: {row: Mira, column: Title, equals: Slow checkout}
  verdict: passed

a-form-that-a-table-lays-out-is-no-list:
  page: |
    <table><tr><th>Title<th>Owner<tr><td>Slow checkout<td>Mira<tr><td>Wrong tax<td>Tom</table>
    <form><table><tr><th><th>1 to 2 of 2<th>
    <tr><th>Sort on:<td><select><option>Title</select>
    <tr><th>Group on:<td><select><option>Owner</select>
    <tr><td colspan="2"><button>Redisplay</button></table></form>
  spec: |
    steps:
      - expect: {rows: 2}
  verdict: passed

one-heading-across-a-table-is-its-title:
  page: |
    <p>Keywords like billing group the issues.</p>
    <table><tr><th colspan="2">Existing keywords<tr><td>design<td>mail</table>
  spec: |
    steps:
      - expect: [{text: mail, in: Existing keywords}, {no_text: billing, in: Existing keywords}]
  verdict: passed

a-count-that-the-page-states-is-not-failed-by-another-list:
  page: |
    <h1>Tickets (3 matches)</h1>
    <form id="query"><table><tr><td>Milestone<td>Breeze</table></form>
    <ul><li>Battery<li>Rain gauge<li>Wind rose</ul>
  spec: |
    steps:
      - {expect: The query has 3 matches, timeout: 0.2}
  verdict: incomplete
