name: Trash a quick draft and bring it back
url: /wp-admin/
vars: {password: chain-and-spoke-26}
setup:
  - do: Log in as admin with password ${password}
steps:
  - do: In the Quick Draft box give the title Cafe stop ${uid} and the content "Try the mill.", then hit Save Draft
    expect: Cafe stop ${uid} shows up under Your Recent Drafts
  - do: Head over to Posts and search for ${uid}
    expect: Just one post is found and it's marked Draft
  - do: Hover over the row and click Trash
    expect: You get "1 post moved to the Trash." and the list says No posts found
  - do: Click Undo
    expect: Cafe stop ${uid} is back in the list
