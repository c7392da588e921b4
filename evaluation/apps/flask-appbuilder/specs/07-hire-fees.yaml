name: Fees quoted to parents match the list
url: /login/
setup:
  - do: Sign in as nora with the password rosin-and-reeds
    expect: {text: Nora Quist}
steps:
  - do: Open Instruments from the Stock menu
    expect: The monthly fee of the Cello is 38
  - do: Go to the second page of the list
    expect:
      - The Oboe is kept at Canal Street
      - The monthly fee of the Trumpet is 22
