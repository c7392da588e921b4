name: Add a tag and rename it with Quick Edit
url: /wp-admin/
vars: {password: chain-and-spoke-26}
setup:
  - do: Log in as admin with password ${password}
steps:
  - do: Go to Posts > Tags
    expect: Tags page with the Add New Tag form
  - do: "Name: gravel-${uid}. Click Add New Tag"
    expect: "\"Tag added.\" message"
  - do: Search tags for ${uid}
    expect: gravel-${uid} listed, count 0
  - do: Hover over the tag, click Quick Edit, change Name to towpath-${uid}, click Update Tag
    expect: Row now shows towpath-${uid}
