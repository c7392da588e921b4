// Keeps input from the page's handlers, for `challenge`. With no types, the page hears again.
(types, cancels) => {
  globalThis.proofpassDeafness?.abort();
  const { signal } = globalThis.proofpassDeafness = new AbortController();
  const swallow = (event) => {
    event.stopImmediatePropagation();
    if (cancels.includes(event.type)) event.preventDefault();
    proofpassReport('["swallowed", ""]');
  };
  for (const type of types) addEventListener(type, swallow, { capture: true, signal });
}
