// What is on the screen: the clusters that are listed, and the place among them.

const pageData = $("data").textContent;
const column = new Column(pageData);
const { settings } = column;
const review = new Review(column, settings.earlier);
/** The decisions that the page was made with. */
const earlierReview = new Review(column, settings.earlier);

let shown = [];
let at = { cluster: 0, row: 0 };

const currentCluster = () => shown[at.cluster]?.cluster;
const currentRows = () => shown[at.cluster]?.rows ?? [];
const currentRow = () => currentRows()[at.row];
const currentPlace = () => ({ cluster: currentCluster(), row: currentRow() });

const isEarlier = (row) => review.isDecided(row) && earlierReview.state(row) === review.state(row);

const FILTERS = {
  undecided: (row) => !review.isDecided(row),
  decided: (row) => review.isDecided(row),
  earlier: isEarlier,
  merged: (row) => row.merged,
  suggested: (row) => row.confidence !== undefined,
};

/** The test that the filter and the least confidence make of a row, or none. */
function rowTest() {
  const filter = $("filter").value;
  const passes = filter === "all" ? undefined : (FILTERS[filter] ?? ((row) => row.kind === filter));
  const least = $("confidence").valueAsNumber;
  return least > 0 ? (row) => percent(row.confidence) >= least && (!passes || passes(row)) : passes;
}

/** Lists the clusters anew, and goes to a place if that is still shown, or else to the top. */
function list({ cluster, row } = {}) {
  shown = listClusters(column, review, $("search").value, rowTest());
  $("matches").textContent = amount(shown.length, "cluster");
  $("clusters").style.height = `${shown.length * LINE_HEIGHT}px`;
  const index = Math.max(0, shown.findIndex((entry) => entry.cluster.value === cluster?.value));
  const rowIndex = shown[index]?.rows.findIndex(({ value }) => value === row?.value);
  go(index, rowIndex >= 0 ? rowIndex : undefined);
}

function go(cluster, row) {
  const index = Math.max(0, Math.min(cluster, shown.length - 1));
  at = { cluster: index, row: row ?? shown[index]?.start ?? 0 };
  scrollToCluster();
  draw();
}

/** Moves by one variant, and on into the next cluster. */
function step(by) {
  const next = shown[at.cluster + by];
  if (currentRows()[at.row + by]) go(at.cluster, at.row + by);
  else if (next) go(at.cluster + by, by > 0 ? 0 : Math.max(0, next.rows.length - 1));
  else draw();
}

function draw() {
  drawClusters();
  $("detail").hidden = shown.length === 0;
  $("nothing").hidden = shown.length > 0;
  const searches = column.rows.length > 0 || $("search").value !== "";
  $("nothing").textContent = searches ? "Nothing matches the search and the filter." : "No misspellings were found.";
  if (shown.length > 0) drawDetail();
  $("undo").disabled = !review.canUndo;
}

