# Sentences that do not use the page's own words.

words-from-two-sentences-are-no-paraphrase:
  page: |
    <p>The recipe comes from Ana. Her other cake is vegan.</p>
  spec: |
    steps:
      - {expect: The page says that the recipe is vegan, timeout: 0.2}
  verdict: incomplete

the-same-sentence-with-a-not-contradicts:
  page: |
    <p>Butter and six eggs. This recipe is not vegan. Bake it slowly.</p>
  spec: |
    steps:
      - {expect: The page says that the recipe is vegan, timeout: 0.2}
  verdict: failed
  step: 1

a-message-of-success-says-that-it-worked:
  page: |
    <button onclick="out.textContent = 'Office was created.'">Create</button><p id="out" role="status"></p>
  spec: |
    steps:
      - {do: Click Create, expect: [The app tells me that it worked, I am told that it went through]}
  verdict: passed

an-error-says-that-it-did-not-work:
  page: |
    <button onclick="out.textContent = 'Error: the name is taken.'">Create</button><p id="out" role="alert"></p>
  spec: |
    steps:
      - {do: Click Create, expect: The app tells me that it worked, timeout: 0.5}
  verdict: failed
  step: 1

any-other-message-leaves-it-open:
  page: |
    <button onclick="out.textContent = 'Offices open at nine.'">Create</button><p id="out" role="status"></p>
  spec: |
    steps:
      - {do: Click Create, expect: The app tells me that it worked, timeout: 0.5}
  verdict: incomplete

an-unmarked-message-on-the-next-page-is-not-missed:
  page: |
    <h1>New office</h1><a href="/offices">Finish</a>
  routes:
    /offices: {html: "<h1>Offices</h1><p>Your office was created.</p>"}
  spec: |
    steps:
      - {do: Click Finish, expect: A success message is shown, timeout: 0.5}
  verdict: incomplete
