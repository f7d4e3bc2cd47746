// Turns what a person says of rows into outcomes, and reads each row's state back from those. The
// outcomes are the only state, so a file that is loaded again restores everything.

const UNDECIDED = ["merged", "suggested", "cleared"];

class Review {
  #column;
  #outcomes;
  /** For each step, its place on the page and the lines that it replaced. */
  #history = [];

  constructor(column, lines) {
    this.#column = column;
    this.#outcomes = new Outcomes(column.leaderOf, lines);
  }

  get lines() {
    return this.#outcomes.lines;
  }

  /** The canonical value of a value's cluster. */
  nameOf(value) {
    return this.#outcomes.of(value);
  }

  /** What clean writes in a value's place. */
  written(value) {
    const name = this.nameOf(value);
    return !this.#column.settings.words && wouldBecomeFormula(value, name) ? value : name;
  }

  isTogether(row) {
    return this.nameOf(row.value) === this.nameOf(row.cluster.value);
  }

  /** One of UNDECIDED, or "accepted", "canonical", "rejected", "moved" or "kept". */
  state(row) {
    const subject = this.#subject(row);
    const target = this.lines.get(subject);
    if (row.value === row.cluster.value) return target === subject ? "kept" : "cleared";
    if (this.isTogether(row)) {
      if (this.nameOf(row.value) === row.value) return "canonical";
      return row.merged && target === undefined ? "merged" : "accepted";
    }
    if (target !== undefined) return target === subject ? "rejected" : "moved";
    return row.merged ? "rejected" : row.byHand ? "cleared" : "suggested";
  }

  isDecided(row) {
    return !UNDECIDED.includes(this.state(row));
  }

  /** A suggestion is about a whole cluster. These are its value, and the names it has had since. */
  #names(row) {
    const names = [row.value];
    if (row.merged || row.byHand) return names;
    for (const next of this.#outcomes.path(row.value)) {
      if (this.#column.counts.has(next) && this.#column.proposalFor(next) !== row.value) break;
      if (next !== row.value) names.push(next);
    }
    return names;
  }

  /** The value whose line holds the decision about a row. */
  #subject(row) {
    return this.#names(row).at(-1);
  }

  /** The lines that none of the method's rows shows, as pairs of value and target. */
  linesByHand() {
    const shown = new Set();
    for (const row of this.#column.rows) {
      if (["accepted", "rejected"].includes(this.state(row))) shown.add(this.#subject(row));
      if (this.lines.get(row.cluster.value) === row.value) shown.add(row.cluster.value);
    }
    return [...this.lines].filter(([value]) => !shown.has(value));
  }

  // Steps. What follows changes lines, and is called only inside step().

  /**
   * Makes some changes as one step. Returns whether anything changed, and how many decisions about
   * other rows no longer hold.
   */
  step(place, change) {
    const before = this.#firmRows().filter(([row]) => row !== place.row);
    this.#history.push({ place, replaced: [] });
    change();
    const changed = this.#history.at(-1).replaced.length > 0;
    if (!changed) this.#history.pop();
    return { changed, overruled: before.filter(([row, state]) => this.state(row) !== state).length };
  }

  /** The rows that were parted or made canonical, which a merge elsewhere can reverse. */
  #firmRows() {
    const states = this.#column.rows.map((row) => [row, this.state(row)]);
    return states.filter(([, state]) => ["rejected", "moved", "canonical"].includes(state));
  }

  get canUndo() {
    return this.#history.length > 0;
  }

  forgetSteps() {
    this.#history = [];
  }

  /** Takes back the last step, and returns its place. */
  undo() {
    const { place, replaced } = this.#history.pop();
    for (const [value, target] of replaced.reverse()) this.#outcomes.set(value, target);
    return place;
  }

  #set(value, target) {
    if (this.lines.get(value) === target) return;
    this.#history.at(-1).replaced.push([value, this.lines.get(value)]);
    this.#outcomes.set(value, target);
  }

  /** A line that led to a merged variant would take it out of its cluster, so it leads past it. */
  #join(value, other) {
    this.#set(value, this.#outcomes.anchor(other));
  }

  accept(row) {
    if (!this.isTogether(row) || this.state(row) === "merged") this.#join(this.#subject(row), row.cluster.value);
  }

  reject(row) {
    const subject = this.#release(row);
    this.#set(subject, subject);
  }

  clear(row) {
    this.#set(this.#release(row), undefined);
    // Lines that lead to a merged variant would keep it out of its cluster.
    if (row.merged && this.#outcomes.mentions(row.value)) this.accept(row);
  }

  makeCanonical(row) {
    this.accept(row);
    this.rename(row.cluster.value, row.value);
  }

  /** If a row has named its cluster, gives the cluster back the name before. Returns its subject. */
  #release(row) {
    const names = this.#names(row);
    const subject = names.at(-1);
    const path = [...this.#outcomes.path(row.cluster.value)];
    const previous = path[path.findIndex((value) => names.includes(value)) - 1];
    const next = this.lines.get(subject);
    if (previous !== undefined) this.#set(previous, next === subject ? previous : next);
    return subject;
  }

  /** Names a value's cluster. If the name belongs to another cluster, this one joins that. */
  rename(value, name) {
    const old = this.nameOf(value);
    if (old === name) return;
    const taken = this.#column.counts.has(name) || this.#outcomes.mentions(name);
    if (taken && this.nameOf(name) !== old) {
      this.#join(old, name);
    } else {
      // A cluster that was rejected stays so under its new name.
      this.#set(name, this.lines.get(old) === old ? name : undefined);
      this.#set(old, name);
    }
  }

  /** Puts a value's whole cluster into another's. */
  merge(value, other) {
    if (this.nameOf(value) !== this.nameOf(other)) this.#join(this.nameOf(value), other);
  }

  /** Puts a row into another value's cluster. */
  move(row, other) {
    if (this.nameOf(row.value) !== this.nameOf(other)) this.#join(this.#release(row), other);
  }

  /** Accepts the undecided rows, unless that overrules a decision. Returns how many it accepted. */
  acceptAll(rows) {
    const chosenNames = new Set();
    const partedFrom = new Map();
    const part = (name, others) => {
      if (!partedFrom.has(name)) partedFrom.set(name, []);
      for (const other of others) partedFrom.get(name).push(other);
    };
    for (const [row, state] of this.#firmRows()) {
      if (state === "canonical") {
        chosenNames.add(row.value);
      } else {
        part(this.nameOf(row.value), [row.cluster.value]);
        part(this.nameOf(row.cluster.value), [row.value]);
      }
    }
    let accepted = 0;
    for (const row of rows) {
      if (row.byHand || this.isDecided(row)) continue;
      const [from, to] = [this.nameOf(row.value), this.nameOf(row.cluster.value)];
      if (from !== to) {
        const parted = partedFrom.get(from) ?? [];
        if (from !== row.value || chosenNames.has(from) || parted.some((other) => this.nameOf(other) === to)) continue;
        part(to, parted);
      }
      this.accept(row);
      accepted++;
    }
    return accepted;
  }

  /** Rejects the undecided rows, and returns how many there were. */
  rejectAll(rows) {
    const open = rows.filter((row) => !row.byHand && !this.isDecided(row));
    // A row that has left with its leader stays with it.
    for (const row of open) if (!this.isDecided(row)) this.reject(row);
    return open.length;
  }

  /** Puts other lines in the place of all. */
  replaceAll(lines) {
    for (const value of [...this.lines.keys()]) if (!lines.has(value)) this.#set(value, undefined);
    for (const [value, target] of lines) this.#set(value, target);
  }
}

