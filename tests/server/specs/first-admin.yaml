name: The first admin finds the home's run, and turns on Enforce
url: ${link}
vars:
  link: ""
  password: {secret: PASSWORD}
steps:
  - do: Enter ada as Username, ${password} as Password and ${password} as Confirm password, then click Create account
    expect:
      - text: Test passed · 1 step
      - The page is accessible
  - do: Click Settings
    expect: {label: Report only, checked: true}
  - do: Choose Enforce, then click Save
    expect:
      - text: "Verdict Enforcement: Report only → Enforce"
      - {label: Enforce, checked: true}
