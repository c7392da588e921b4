name: Handing a ticket to a colleague
url: /
setup:
  - do: Log in with username "dana" and password "tulip-lantern"
    expect: {text: Dana Whitlock}
steps:
  - do: Marco is off sick, so hand the Monitor flickers ticket over to Lena Okafor
    expect: Monitor flickers now belongs to Lena Okafor
  - do: Pull up Lena Okafor under Agents
    expect: {text: lena.okafor@desk.test}
  - do: Have a look at her workload
    expect: Monitor flickers is among her tickets
