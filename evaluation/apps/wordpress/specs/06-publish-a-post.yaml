name: Publish a post in the block editor
url: /wp-admin/edit.php
vars: {password: chain-and-spoke-26}
setup:
  - do: Log in as marta with password ${password}
steps:
  - do: Click the Add New button next to the Posts heading
    expect: The editor opens with an empty title
  - do: Type Hill climb ${uid} as the title, then click the paragraph below it and type "Meet at nine."
  - do: Click Publish
    expect: A side panel asks "Are you ready to publish?"
  - do: Click Publish again in that panel
    expect: The panel says Hill climb ${uid} is now live
  - do: Click the View Post button in the panel
    expect: The post is displayed with the title Hill climb ${uid} and the text "Meet at nine."
