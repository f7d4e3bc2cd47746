// Keeps the decisions in the browser, so that a page that is opened again goes on where it stopped.

class SavedWork {
  #key;

  /** Local files may share one storage, so a page is known by two 32-bit hashes of its data. */
  constructor(data) {
    let [first, second] = [0, 0];
    for (let i = 0; i < data.length; i++) {
      first = Math.imul(first ^ data.charCodeAt(i), 0x01000193);
      second = Math.imul(second + data.charCodeAt(i), 0x5bd1e995) ^ (second >>> 15);
    }
    this.#key = `nearmiss review ${first >>> 0} ${second >>> 0}`;
  }

  /** What was saved, or null. A browser may forbid its storage. */
  load() {
    try {
      return JSON.parse(localStorage.getItem(this.#key));
    } catch {
      return null;
    }
  }

  /** Saves some work, or forgets it for null. Returns whether the browser allowed that. */
  save(work) {
    try {
      if (work) localStorage.setItem(this.#key, JSON.stringify(work));
      else localStorage.removeItem(this.#key);
      return true;
    } catch {
      return false;
    }
  }

  /** Calls back when the same page in another tab has saved. */
  onChange(callback) {
    addEventListener("storage", (event) => event.key === this.#key && callback());
  }
}

