// Which clusters and rows the search and the filter show, and in what order.

const NO_MATCH = 4;

const impactOf = (rows) => rows.reduce((sum, row) => sum + row.count, 0);
const percent = (confidence) => Math.floor(100 * confidence + 1e-9);

/** What a search compares: no case and no accents. */
function searchable(value) {
  return value.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
}

/** Gives each value a rank: 0 if it is the text, then if it equals, starts with or holds it loosely. */
function ranker(text) {
  const exact = text.trim().normalize("NFC");
  const wanted = searchable(exact);
  return (value) => {
    if (wanted === "" || value === exact) return 0;
    const compared = searchable(value);
    return compared.trim() === wanted ? 1 : compared.startsWith(wanted) ? 2 : compared.includes(wanted) ? 3 : NO_MATCH;
  };
}

/** The values that match a text, the best and then the most frequent first. Typed names count too. */
function findValues(column, review, text) {
  const rank = ranker(text);
  const typed = new Set([...review.lines.values()].filter((name) => !column.counts.has(name)));
  return [...column.counts.keys(), ...typed]
    .map((value) => ({ value, rank: rank(value), count: column.counts.get(value) ?? 0 }))
    .filter((found) => found.rank < NO_MATCH)
    .sort((a, b) => a.rank - b.rank || b.count - a.count);
}

/** Every cluster with its rows: the method's, and one for each decision that those do not show. */
function allEntries(column, review) {
  const entries = new Map();
  for (const cluster of column.clusters.values()) entries.set(cluster.value, { cluster, rows: [...cluster.rows] });
  for (const [value, target] of review.linesByHand()) {
    if (!entries.has(target)) entries.set(target, { cluster: column.clusterOf(target), rows: [] });
    const { cluster, rows } = entries.get(target);
    const why = value === target ? "A decision keeps this value as it is." : "A decision puts this value here.";
    rows.push({ value, count: column.counts.get(value) ?? 0, kind: "decision", why, cluster, byHand: true });
  }
  return entries;
}

/**
 * The clusters to show, each with its rows that pass and the index of the row to start at. A search
 * also finds the values that are in no cluster, unless there is a test for rows.
 */
function listClusters(column, review, text, passes) {
  const rank = ranker(text);
  const entries = allEntries(column, review);
  const listed = [];
  for (const { cluster, rows: all } of entries.values()) {
    const rows = passes ? all.filter(passes) : all;
    // Among equal matches, the cluster that a value names comes before one that only lists it.
    let [best, start] = [rank(cluster.value), 0];
    rows.forEach((row, index) => {
      const rowRank = rank(row.value) + 0.5;
      if (rowRank < best) [best, start] = [rowRank, index];
    });
    if (rows.length > 0 && best < NO_MATCH) listed.push({ cluster, rows, start, rank: best, impact: impactOf(rows) });
  }
  if (text.trim() !== "" && !passes) {
    for (const value of column.counts.keys()) {
      const best = entries.has(value) || column.proposalFor(value) !== value ? NO_MATCH : rank(value);
      // Where it is also suggested, that row says more.
      if (best < NO_MATCH) listed.push({ cluster: column.clusterOf(value), rows: [], start: 0, rank: best + 0.75, impact: 0 });
    }
  }
  return listed.sort((a, b) => a.rank - b.rank || b.impact - a.impact);
}

