// Runs axe-core, which is loaded just before this, frame by frame. The runner carries the results between frames.

const LONGEST_TEXT = 20000;
const TEST_IDS = ['data-testid', 'data-test', 'data-test-id', 'data-cy', 'data-qa'];
const LANDMARKS = 'header,footer,nav,main,aside,form,dialog,table,[role=dialog],[role=navigation],[role=main]';

// Frameworks number the ids that they make up.
const stableId = (element) => (/^[a-z][a-z_-]*$/i.test(element.getAttribute('id') ?? '') ? `#${element.getAttribute('id')}` : '');
const attributes = (element, names) => names.filter((name) => element.getAttribute(name))
  .map((name) => `[${name}=${element.getAttribute(name)}]`).join('');
const hooks = (element) => stableId(element) + attributes(element, TEST_IDS);
const above = (element) => element.parentElement ?? element.getRootNode().host;

function selectorOf(element) {
  if (stableId(element) || !above(element) || element === document.body) return stableId(element) || element.localName;
  const alike = [...element.parentNode.children].filter((other) => other.localName === element.localName);
  const own = element.localName + (alike.length > 1 ? `:nth-of-type(${alike.indexOf(element) + 1})` : '');
  return `${selectorOf(above(element))} ${element.parentElement ? '>' : '>>>'} ${own}`;
}

// Nothing here is cut short, since a part of a secret could not be redacted. axe-core's own extracts are, so they go.
function portrait(element) {
  let place = above(element);
  while (place && !hooks(place) && !place.matches(LANDMARKS)) place = above(place);
  const address = (element.getAttribute('src') ?? element.getAttribute('href') ?? '').replace(/^(data|blob):.*/s, '$1');
  const isWhole = element === document.documentElement || element === document.body || element.childElementCount > 5;
  const tag = `<${[element.localName, ...[...element.attributes].map(({ name, value }) => `${name}="${value}"`)].join(' ')}>`;
  return {
    kind: element.localName + hooks(element) + attributes(element, ['role', 'type', 'name']),
    address,
    text: isWhole || element.textContent.length > LONGEST_TEXT ? '' : element.textContent,
    place: place ? place.localName + hooks(place) : '',
    selector: selectorOf(element),
    tag: tag.length > LONGEST_TEXT ? `<${element.localName} …>` : tag,
  };
}

// It would otherwise take orders from any frame of the page's own origin.
axe.configure({ allowedOrigins: [] });
axe.utils.nodeSerializer.update({ toSpec: (node) => ({ ...node.toJSON(), source: JSON.stringify(portrait(node.element)) }) });

const optionsFor = (tags) => ({ runOnly: { type: 'tag', values: tags }, resultTypes: ['violations'], preload: { assets: ['media'], timeout: 1000 } });

// `keys` name the elements to audit; `inherited` is what the embedding frame passed on. With neither, all of it.
async function partial(tags, keys, inherited) {
  const context = () => inherited ?? (keys.length ? { include: keys.map(proofpass.elementOf) } : document);
  const frames = axe.utils.getFrameContexts(context()).map(({ frameSelector, frameContext }) => (
    [proofpass.keyOf(axe.utils.shadowSelect(frameSelector)), frameContext]));
  return [JSON.stringify(await axe.runPartial(context(), optionsFor(tags))), frames];
}

// The members of the result are those of `Report` in browser/auditing.py.
async function finish(tags, partials) {
  const { violations, incomplete, testEngine } = await axe.finishRun(partials.map((text) => JSON.parse(text)), optionsFor(tags));
  return {
    engine: `${testEngine.name} ${testEngine.version}`,
    crashed: incomplete.filter((rule) => rule.error).map((rule) => rule.id),
    to_review: incomplete.map((rule) => rule.id),
    findings: violations.flatMap((rule) => rule.nodes.map((node) => ({
      ...JSON.parse(node.html),
      rule: rule.id,
      impact: node.impact ?? rule.impact,
      help: rule.help,
      link: rule.helpUrl.split('?')[0],
      fix: node.failureSummary ?? '',
      in_frame: node.target.length > 1,
    }))),
  };
}

proofpass.auditing = { partial, finish };
