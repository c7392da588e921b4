// A panel has a `name`, a `title` and `draw()`, which returns elements. It may also have `badge()`, `stage()` for the
// live view, and `onKey(event, isTyping)`, which returns whether it took the key.

import prove from './prove.js';
import record from './record.js';
import review from './review.js';
import steps from './steps.js';
import suite from './suite.js';

export const panels = [suite, steps, record, review, prove];
