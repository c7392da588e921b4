name: Change the chart interval
url: /household/income_statement/?time=2024
steps:
  - do: Open the Monthly dropdown above the chart and pick Quarterly
    expect: The dropdown now says Quarterly
  - do: Switch to the Balance Sheet
    expect:
      - The interval is still Quarterly
      - The conversion dropdown is set to At Market Value
