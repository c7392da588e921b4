// Sets `timed` to the milliseconds from the next such event until a frame has the outline, or a picture with the other corner.
([eventName, awaited]) => {
  const pen = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  const isCornerDark = () => {
    pen.drawImage(document.getElementById('picture'), 4, 4, 1, 1, 0, 0, 1, 1);
    return pen.getImageData(0, 0, 1, 1).data[0] < 128;
  };
  const wasDark = isCornerDark();
  const hasCome = () => (awaited === 'outline' ? document.querySelector('.outline.held') : isCornerDark() !== wasDark);
  globalThis.timed = new Promise((resolve) => {
    const wait = (since) => requestAnimationFrame(() => (hasCome() ? resolve(performance.now() - since) : wait(since)));
    addEventListener(eventName, ({ timeStamp }) => wait(timeStamp), { once: true, capture: true });
  });
}
