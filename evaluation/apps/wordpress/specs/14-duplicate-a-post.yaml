name: Duplicate a pending post
url: /wp-admin/edit.php
vars: {password: chain-and-spoke-26}
setup:
  - do: Log in as admin with password ${password}
steps:
  - do: Click Pending above the list of posts
    expect: Winter tyre test is the only post
  - do: Hover over Winter tyre test and click Duplicate
    expect: A copy of the post is added as a draft
