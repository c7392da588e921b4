name: Handbook shows one topic at a time
url: /
steps:
  - do: Go to Handbook and expand Arrivals
    expect:
      - text: VHF channel 80
      - no_text: Diesel is sold
  - do: Expand Fuel dock
    expect:
      - The text about VHF channel 80 is no longer visible
      - text: Diesel is sold from 08:00 to 17:30
      - The page says nothing about petrol
