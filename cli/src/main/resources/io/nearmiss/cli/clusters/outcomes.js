// What becomes of each value. This is the rule of io.nearmiss.closs.Outcomes, by which clean applies
// the same lines, and all that the page shows is read from here. A browser test holds the two equal.

class Outcomes {
  /** From a value to what it becomes, or to itself if it is kept. They form no circle. */
  #lines = new Map();
  /** For each value, how many lines lead to it. */
  #arrivals = new Map();
  #ends = new Map();
  #leaderOf;

  /** Takes the function that gives a merged value's leader, and the first lines. */
  constructor(leaderOf, lines) {
    this.#leaderOf = leaderOf;
    for (const [value, target] of lines) this.set(value, target);
  }

  get lines() {
    return this.#lines;
  }

  /** Gives a value a line, or none. */
  set(value, target) {
    this.#count(this.#lines.get(value), -1);
    this.#count(target, 1);
    if (target === undefined) this.#lines.delete(value);
    else this.#lines.set(value, target);
    this.#ends.clear();
  }

  #count(target, by) {
    if (target !== undefined) this.#arrivals.set(target, (this.#arrivals.get(target) ?? 0) + by);
  }

  mentions(value) {
    return this.#lines.has(value) || this.#arrivals.get(value) > 0;
  }

  /** Step 1: a value that no line mentions goes where its leader goes. */
  anchor(value) {
    while (!this.mentions(value) && this.#leaderOf(value) !== undefined) value = this.#leaderOf(value);
    return value;
  }

  /** Step 2: from there it follows the lines. These are the values that it passes, up to its end. */
  *path(value) {
    let at = this.anchor(value);
    yield at;
    while ((this.#lines.get(at) ?? at) !== at) yield (at = this.#lines.get(at));
  }

  /** The canonical value of a value's cluster. */
  of(value) {
    const passed = [];
    for (const at of this.path(value)) {
      passed.push(at);
      if (this.#ends.has(at)) break;
    }
    const end = this.#ends.get(passed.at(-1)) ?? passed.at(-1);
    for (const at of passed) this.#ends.set(at, end);
    return end;
  }
}

/** Whether clean leaves a value because a spreadsheet would run its replacement: see Replacements. */
function wouldBecomeFormula(value, replacement) {
  const sign = /^[\t-\r\x1c- \u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000]*([=+\-@＝＋－＠])/.exec(replacement);
  return sign !== null && sign[1] !== value[0];
}

