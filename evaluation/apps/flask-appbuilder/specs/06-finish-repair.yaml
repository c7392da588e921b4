name: Closing a repair with its final cost
url: /login/
vars:
  user: nora
  password: rosin-and-reeds
setup:
  - do: Enter ${user} as Username and ${password} as Password, then press Sign In
    expect:
      - {role: heading, name: Welcome, visible: true}
steps:
  - goto: /repairs/add
  - do: Fill Summary with "Sticky key ${uid}" and Cost with 20. Click Save.
    expect: {text: Added Row}
  - goto: /repairs/list/
  - do: Click Edit on the "Sticky key ${uid}" row
    expect:
      - {label: Cost, value: "20"}
      - {label: Finished, checked: false}
  - do: Change Cost to 35, tick Finished, click Save
    expect:
      - text: Changed Row
      - In the "Sticky key ${uid}" row, Cost is 35 and Finished is True
