name: Settings of the noon reading
url: /
steps:
  - do: Double click "Noon reading"
    expect:
      - "\"Edit inject node\" is displayed"
      - msg.payload is set to 31
  - do: Click "Cancel", then double click "Morning reading"
    expect:
      - Name is "Morning reading"
      - msg.topic is set to "house/north"
