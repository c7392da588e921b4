// A click turns the page's corner black or white, so that the picture which shows it can be told from the others.
() => {
  const corner = Object.assign(document.body.appendChild(document.createElement('div')), { id: 'corner' });
  Object.assign(corner.style, { position: 'fixed', inset: '0 auto auto 0', padding: '20px', zIndex: 9, background: 'white' });
  corner.onclick = () => (corner.style.background = corner.style.background === 'white' ? 'black' : 'white');
}
