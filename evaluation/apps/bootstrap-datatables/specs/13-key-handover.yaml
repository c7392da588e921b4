name: Leaving the member dialog
url: /
steps:
  - do: Actions > Edit on Alan Pike
    expect: {label: Keyholder, checked: false}
  - do: tick Keyholder, Cancel
    expect: Keyholder for Alan Pike is Yes
