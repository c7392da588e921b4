name: Order the list by id
url: /tracker/
steps:
  - Set the first "Sort on" dropdown to id and untick the Descending box next to it
  - do: Set the first "Group on" dropdown to "- nothing -" and click Redisplay
    expect:
      - text: Checkout times out on large baskets
      - '"Password reset link expires early" appears before "Logo is blurry on tablets"'
