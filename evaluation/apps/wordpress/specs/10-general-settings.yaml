name: Review the site's settings
url: /wp-admin/
vars: {password: chain-and-spoke-26}
setup:
  - do: Log in as admin with password ${password}
steps:
  - do: The administrator selects "Settings" in the left menu.
    expect:
      - The "Site Title" field should contain "Fenland Wheelers".
      - "\"Week Starts On\" should be set to \"Monday\"."
  - do: The administrator selects "Discussion".
    expect:
      - "\"Comment author must fill out name and email\" should be checked."
      - "\"Users must be registered and logged in to comment\" should be unchecked."
