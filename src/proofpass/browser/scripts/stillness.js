// Tells whether a frame will stay as it is unless somebody acts. Whatever cannot be foreseen counts as change.

const WATCHED_STILL_MS = 120;
const MOVES_BY_ITSELF = 'meta[http-equiv=refresh i],marquee,animate,animateMotion,animateTransform,set,embed,object';

// Null where the page has begun work whose end cannot be seen, or has removed the listener that would tell.
function framesAsked() {
  let count = null;
  const hear = ({ detail }) => { count = detail === '' ? null : Number(detail); };
  addEventListener('proofpass:callbacks', hear, true);
  dispatchEvent(new CustomEvent('proofpass:ask-callbacks'));
  removeEventListener('proofpass:callbacks', hear, true);
  return count;
}

function hasMovingPart(root) {
  return root.getAnimations().some((animation) => animation.playState === 'running')
    || root.querySelector(MOVES_BY_ITSELF) !== null
    || [...root.querySelectorAll('video,audio')].some((media) => !media.paused)
    || (hasShadowRoots && [...root.querySelectorAll('*')].map(shadowOf).some((inner) => inner && hasMovingPart(inner)));
}

function hasNothingDue(limitMs) {
  timersDue.next = 0;
  askShim('due 0');
  return timersDue.next > limitMs && framesAsked() !== null && document.readyState === 'complete' && !hasMovingPart(document);
}

// Work in slices, a loop of frames and a smooth scroll have no timer, so the frame is also watched for a moment.
async function staysStill(limitMs) {
  if (!hasNothingDue(limitMs)) return false;
  let stirrings = 0;
  const stir = () => { stirrings++; };
  const [mutationsBefore, framesBefore] = [mutations, framesAsked()];
  for (const type of ['scroll', 'message']) addEventListener(type, stir, true);
  await Promise.race([nextChange(WATCHED_STILL_MS).then(nextIdle), pause(limitMs)]);
  await Promise.race([scheduler.postTask(() => {}, { priority: 'background' }), pause(WATCHED_STILL_MS).then(stir)]);
  for (const type of ['scroll', 'message']) removeEventListener(type, stir, true);
  return !stirrings && mutations === mutationsBefore && framesAsked() === framesBefore && hasNothingDue(limitMs);
}

// How long the last of the timers that the latest action, or the load, has set still has to run.
function ownTimersLeft() {
  askShim('due 0');
  return Math.max(timersDue.own, 0) / 1000;
}
