// What a person points at, at this point of the frame's viewport: the keys of the element and of all that holds it,
// innermost first, and the run of text under the pointer.
(x, y) => {
  const isUnder = ({ left, top, right, bottom }) => x >= left && x <= right && y >= top && y <= bottom;
  const isDrawnThere = (node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return [...range.getClientRects()].some(isUnder);
  };
  // A disabled control often lets the pointer through.
  const isPassedOver = (child) => getComputedStyle(child).pointerEvents === 'none' && child.textContent.trim()
    && child.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && isUnder(child.getBoundingClientRect());

  let element = document.elementFromPoint(x, y);
  for (let inner = element; inner; ) {
    element = inner;
    const shadowed = element.shadowRoot?.elementFromPoint(x, y);
    inner = shadowed?.getRootNode() === element.shadowRoot ? shadowed : [...element.children].find(isPassedOver);
  }
  const holders = [];
  for (let up = element; up; up = up.assignedSlot ?? up.parentElement ?? up.getRootNode().host) holders.push(up);
  const run = [...(element?.childNodes ?? [])].find((child) => child.nodeType === Node.TEXT_NODE && isDrawnThere(child));
  const labelled = element?.closest('label, a, button')?.control;
  return {
    keys: holders.map(proofpass.keyOf),
    text: run?.data.replace(/\s+/g, ' ').trim() ?? '',
    labelled: labelled ? proofpass.keyOf(labelled) : 0,
    opens_a_list: Boolean(element?.matches('select:enabled')) && !element.multiple && element.size < 2,
  };
}
