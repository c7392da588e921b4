name: A visitor's comment is held for moderation
url: /
steps:
  - do: User opens the post "Fixing a puncture"
    expect: The "Leave a comment" form is shown below the post
  - do: User enters "Handy tip ${uid}" as the comment, a name (e.g., Pia) and the email ${uid}@example.test
  - do: User clicks "Post Comment"
    expect: "\"Handy tip ${uid}\" is displayed with a note that the comment is awaiting moderation"
