name: Download an article as a PDF
url: /index.php
steps:
  - do: Open the featured light, Gannet Rock Light
    expect: The article opens with a Contents box
  - do: In the left sidebar under Tools, click Download as PDF
    expect: A page with a Download button is shown
