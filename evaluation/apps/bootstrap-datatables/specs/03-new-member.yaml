name: Enrolling a member
url: /
vars:
  member: Zara ${uid}
steps:
  - do: I click "New member"
    expect: {role: dialog, name: New member, visible: true}
  - I fill in Full name with "${member}", select "Hilltop" for Site, set Yearly rent to 55 and Joined to 2026-02-14
  - do: I switch on Keyholder and click Save
    expect: A toast says "${member} was saved"
  - do: I search for "${member}"
    expect:
      - {css: "#members tbody tr", count: 1}
      - The row shows Hilltop, £55.00 and 2026-02-14
      - The Keyholder column for ${member} says Yes
