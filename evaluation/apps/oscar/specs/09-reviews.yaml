name: Reviews are credited to the people who wrote them
url: /catalogue/
steps:
  - do: As a shopper, I open the Smoked Pine page
    expect:
      - text: 3 customer reviews
      - I can see a review called "Like a campfire"
  - do: I click the permalink of the review "Too much for me"
    expect:
      - text: The whole cupboard smells of it
      - The review is by Tam
  - goto: /catalogue/smoked-pine_2/reviews/
    expect:
      - The review "Like a campfire" is by Odile
      - The review "Good with cheese" is by Tam
