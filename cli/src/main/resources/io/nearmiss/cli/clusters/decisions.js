// What the reviewer has decided, and the decisions file that says so.
//
// Decisions are about terms, which are the values unless the source ignores differences. A file
// that contradicts itself would be refused, so of two that conflict the newer one wins.

const termOf = (spelling) => spelling.term ?? spelling.value;
const together = (a, b) => ({ verb: "together", about: [a, b] });
const apart = (a, b) => ({ verb: "apart", about: [a, b] });
const canonical = (a) => ({ verb: "canonical", about: [a] });

/** Decisions that agree with each other, by the rules that the next run applies. */
class Agreement {
  kept = [];
  #groups = new Map();

  #group(spelling) {
    const term = termOf(spelling);
    if (!this.#groups.has(term)) {
      this.#groups.set(term, { members: [term], barred: [], pinned: null });
    }
    return this.#groups.get(term);
  }

  joins(a, b) {
    const group = this.#groups.get(termOf(a));
    return group !== undefined && group === this.#groups.get(termOf(b));
  }

  /** The spelling that was made canonical in a spelling's group, if any. */
  pinned(spelling) {
    return this.#groups.get(termOf(spelling))?.pinned;
  }

  /** Keeps a decision unless it contradicts those before it, and says which. */
  add(decision) {
    const agrees = this.#apply(decision.verb, ...decision.about);
    if (agrees) this.kept.push(decision);
    return agrees;
  }

  #apply(verb, a, b) {
    const first = this.#group(a);
    if (verb === "canonical") {
      first.pinned ??= a;
      return first.pinned.value === a.value;
    }
    const second = this.#group(b);
    if (first === second) return verb === "together";
    if (verb === "apart") {
      first.barred.push(termOf(b));
      second.barred.push(termOf(a));
      return true;
    }
    const [small, large] =
      first.members.length < second.members.length ? [first, second] : [second, first];
    if (small.pinned && large.pinned) return false;
    if (small.barred.some((term) => this.#groups.get(term) === large)) return false;
    for (const term of small.members) {
      this.#groups.set(term, large);
      large.members.push(term);
    }
    large.barred = large.barred.concat(small.barred);
    large.pinned ??= small.pinned;
    return true;
  }
}

class Review {
  /** From each decided row's key to its row and verdict, the oldest first. */
  #verdicts = new Map();
  #history = [];
  #earlier;
  #before = new Agreement();
  #now = new Agreement();
  /** From each accepted term to the cluster that it joins. */
  #joins = new Map();

  /** Takes the decisions that the page was made with. */
  constructor(earlier) {
    this.#earlier = earlier;
    earlier.forEach((decision) => this.#before.add(decision));
  }

  static #key(row) {
    return (row.key ??= JSON.stringify([termOf(row), termOf(row.cluster)]));
  }

  /** How many rows were decided on this page. */
  get size() {
    return this.#verdicts.size;
  }

  /** "accepted", "rejected", "canonical", or undefined for a row that is undecided. */
  verdict(row) {
    const given = this.#verdicts.get(Review.#key(row));
    if (given) return given.verdict === "canonical" && given.row !== row ? "accepted" : given.verdict;
    return this.#before.joins(row, row.cluster) ? "accepted" : undefined;
  }

  /** The spelling that a cluster's variants will get, as far as this page has chosen another. */
  name(cluster) {
    return this.#now.pinned(cluster) ?? this.#destination(cluster);
  }

  /** Where a cluster ends up, since its canonical value may be accepted as a variant itself. */
  #destination(cluster) {
    const passed = new Set();
    while (this.#joins.has(termOf(cluster)) && !passed.has(cluster)) {
      passed.add(cluster);
      cluster = this.#joins.get(termOf(cluster));
    }
    return cluster;
  }

  /** Gives rows a verdict, or none. Returns how many other verdicts had to give way. */
  decide(rows, verdict) {
    const undo = [];
    for (const row of rows) {
      const key = Review.#key(row);
      undo.push([key, this.#verdicts.get(key)]);
      this.#verdicts.delete(key);
      if (verdict) this.#verdicts.set(key, { row, verdict });
    }
    const overruled = this.#settle();
    this.#history.push({ row: rows[0], undo: undo.concat(overruled) });
    return overruled.length;
  }

  /** Takes back the last step, and returns its first row. */
  undo() {
    const step = this.#history.pop();
    for (const [key, given] of step?.undo.reverse() ?? []) {
      if (given) this.#verdicts.set(key, given);
      else this.#verdicts.delete(key);
    }
    this.#settle();
    return step?.row;
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  /** Drops the verdicts that newer ones contradict, and returns them. */
  #settle() {
    this.#now = new Agreement();
    const overruled = [];
    for (const [key, given] of [...this.#verdicts].reverse()) {
      const { row, verdict } = given;
      if (!this.#now.add((verdict === "rejected" ? apart : together)(row, row.cluster))) {
        this.#verdicts.delete(key);
        overruled.push([key, given]);
      } else if (verdict === "canonical" && !this.#now.add(canonical(row))) {
        this.#verdicts.set(key, { row, verdict: "accepted" });
        overruled.push([key, given]);
      }
    }
    this.#joins = new Map(this.#rows("accepted").map((row) => [termOf(row), row.cluster]));
    return overruled;
  }

  #rows(verdict) {
    return [...this.#verdicts.values()].filter((given) => given.verdict === verdict).map(({ row }) => row);
  }

  /** The file's text, and how many earlier decisions it had to leave out. */
  file() {
    const all = new Agreement();
    this.#now.kept.toReversed().forEach((decision) => all.add(decision));
    // A variant may be in its cluster by way of a rejected one, and must not leave with it.
    const leaving = this.#rows("rejected").filter((row) => row.merged);
    for (const cluster of new Set(leaving.map((row) => row.cluster))) {
      for (const row of cluster.rows) {
        if (row.merged && !this.#verdicts.has(Review.#key(row))) all.add(together(row, cluster));
      }
    }
    const fresh = all.kept.length;
    const dropped = this.#earlier.filter((decision) => !all.add(decision)).length;
    // The next run names a group after its most frequent value, unless it is told otherwise.
    for (const row of this.#rows("accepted")) {
      const name = this.#destination(row.cluster);
      if (row.count >= name.count && !all.pinned(name)) all.add(canonical(name));
    }
    const ordered = all.kept.slice(fresh).concat(all.kept.slice(0, fresh));
    const lines = new Set(ordered.map(Review.#line));
    return { text: ["nearmiss decisions 1", ...lines, ""].join("\n"), dropped };
  }

  static #line({ verb, about }) {
    const escapes = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r", " ": "\\s" };
    const cell = ({ value }) => value.replace(/[\\\t\n\r]|^ | $/g, (found) => escapes[found]);
    return [verb, ...about.map(cell)].join("\t");
  }
}

