// The page's data: the column's values, and what the method proposes for them. It never changes.
//
// A cluster has a canonical value and rows. A row is a variant that the method merged, which has a
// leader, or one that it suggests, which has a confidence.

class Column {
  clusters = new Map();
  rows = [];
  /** From each value to its count. A canonical value need not occur. */
  counts = new Map();
  #mergedRows = new Map();

  /** Takes the JSON Lines that ReviewPage writes. */
  constructor(text) {
    const lines = text.split("\n");
    this.settings = JSON.parse(lines.shift());
    for (const line of lines) {
      const entry = JSON.parse(line);
      if (Array.isArray(entry)) this.counts.set(...entry);
      else this.#add(entry);
    }
  }

  #add(cluster) {
    this.clusters.set(cluster.value, cluster);
    this.counts.set(cluster.value, cluster.count);
    for (const row of cluster.rows) {
      row.cluster = cluster;
      row.merged = row.leader !== undefined;
      this.rows.push(row);
      if (row.merged) {
        this.#mergedRows.set(row.value, row);
        this.counts.set(row.value, row.count);
      }
    }
  }

  leaderOf = (value) => this.#mergedRows.get(value)?.leader;

  /** The canonical value that the method proposes for a value. */
  proposalFor(value) {
    return this.#mergedRows.get(value)?.cluster.value ?? value;
  }

  /** The cluster that lists rows under a value, or a new one without rows. */
  clusterOf(value) {
    return this.clusters.get(value) ?? { value, count: this.counts.get(value) ?? 0, rows: [] };
  }
}

