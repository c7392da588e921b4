// Where each group of nodes is drawn in this frame's viewport, as [left, top, right, bottom], or null once it has gone.
// A node is its element's key, and its words if it is a run of text. What is scrolled away shrinks to the edge that hides it.
(groups) => {
  const above = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;
  const view = visualViewport ?? { offsetLeft: 0, offsetTop: 0, width: innerWidth, height: innerHeight };
  const clamped = (edges, { left, top, right, bottom }) =>
    edges.map((edge, at) => (at % 2 ? Math.min(Math.max(edge, top), bottom) : Math.min(Math.max(edge, left), right)));

  function edgesOf([key, words]) {
    let element = proofpass.elementOf(key);
    if (element?.localName === 'option' && !element.getClientRects().length) element = element.closest('select');
    if (!element) return [];
    const run = words && [...element.childNodes].find((child) => child.data?.replace(/\s+/g, ' ').includes(words));
    const range = document.createRange();
    range.selectNodeContents(run || element);
    const rect = (run || !element.getClientRects().length ? range : element).getBoundingClientRect();
    if (!rect.width && !rect.height) return [];
    let edges = [rect.left, rect.top, rect.right, rect.bottom];
    let { position } = getComputedStyle(element);
    for (let box = above(element); box && box !== document.body && position !== 'fixed'; box = above(box)) {
      const style = getComputedStyle(box);
      if (position === 'absolute' && style.position === 'static') continue;
      const clips = style.overflow !== 'visible' && !/^(?:inline|contents)$/.test(style.display);
      if (clips) edges = clamped(edges, box.getBoundingClientRect());
      ({ position } = style);
    }
    return [edges];
  }

  const boxes = groups.map((group) => group.flatMap(edgesOf)).map((all) =>
    (all.length ? [Math.min, Math.min, Math.max, Math.max].map((pick, at) => pick(...all.map((edges) => edges[at]))) : null));
  return { boxes, view: [view.offsetLeft, view.offsetTop, view.offsetLeft + view.width, view.offsetTop + view.height] };
}
