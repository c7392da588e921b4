// Says where an element is, in words that are the same from any world, and what its markup calls it.
(element) => {
  const path = [];
  for (let node = element; node; node = node.parentNode ?? node.host) {
    path.push([...(node.parentNode?.children ?? [])].indexOf(node));
  }
  for (let view = window; view !== view.parent; view = view.parent) {
    path.push('frame', Array.from({ length: view.parent.length }, (_, at) => view.parent[at]).indexOf(view));
  }
  const attributes = Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
  return { place: path.join(' '), attributes };
}
