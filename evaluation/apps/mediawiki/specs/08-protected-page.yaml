name: A member cannot edit a protected page
url: /index.php
vars: {password: wick-and-brass-44}
setup:
  - do: Log in as Isla with password ${password}
steps:
  - do: The user opens the "Visitor rules" page.
    expect:
      - The rule "Dogs stay on the boat." should be displayed.
      - There should be no "Edit" tab.
  - do: The user clicks on the "View source" tab.
    expect: The message "You do not have permission to view this page" should be displayed.
