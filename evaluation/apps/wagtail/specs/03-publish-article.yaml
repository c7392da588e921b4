name: Publish a news article
url: /admin/pages/12/
vars:
  title: Harbour day ${uid}
setup:
  - do: Log in as "curator" with the password "brass-compass-9"
    expect: {title: "Exploring: News"}
steps:
  - do: Click "Add child page" and choose "Article page"
    expect: {role: button, name: Save draft, visible: true}
  - Fill in Title with "${title}" and Intro with "Free entry for all"
  - do: Open "More actions" and click "Publish"
    expect: The success message contains "published"
  - goto: /news/harbour-day-${uid}/
    expect:
      - The main heading is "${title}"
      - text: Free entry for all
