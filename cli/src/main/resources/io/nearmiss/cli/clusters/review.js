// The page: a list of clusters, the variants of one, and the keys that work them.

const LINE_HEIGHT = 32;
const ROWS_AT_ONCE = 200;
const CLUSTERS_A_PAGE = 15;

const $ = (id) => document.getElementById(id);
const number = (n) => n.toLocaleString("en");
const amount = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;
const impact = (rows) => rows.reduce((sum, row) => sum + row.count, 0);

const [settings, ...clusters] = $("data").textContent.split("\n").map((line) => JSON.parse(line));
for (const cluster of clusters) {
  for (const row of cluster.rows) row.cluster = cluster;
}
const allRows = clusters.flatMap((cluster) => cluster.rows);
const review = new Review(settings.decisions);

/** The clusters that pass the search and the filter, each with its rows that do. */
let shown = [];
let at = { cluster: 0, row: 0 };
let unsaved = false;

const currentRows = () => shown[at.cluster]?.rows ?? [];
const currentRow = () => currentRows()[at.row];
const say = (message) => ($("status").textContent = message);

function choose() {
  const wanted = searchable($("search").value.trim());
  const filter = $("filter").value;
  const matches = (spelling) => (spelling.text ??= searchable(spelling.value)).includes(wanted);
  const passes = {
    all: () => true,
    undecided: (row) => !review.verdict(row),
    decided: (row) => review.verdict(row),
    merged: (row) => row.merged,
    suggested: (row) => !row.merged,
  }[filter] ?? ((row) => row.kind === filter);
  shown = clusters
    .map((cluster) => ({ cluster, rows: cluster.rows.filter(passes) }))
    .filter(({ cluster, rows }) => rows.length > 0 && (!wanted || matches(cluster) || rows.some(matches)))
    .map((entry) => ({ ...entry, impact: impact(entry.rows) }))
    .sort((a, b) => b.impact - a.impact);
  $("matches").textContent = amount(shown.length, "cluster");
  $("clusters").style.height = `${shown.length * LINE_HEIGHT}px`;
  const byVariant = wanted && shown.length > 0 && !matches(shown[0].cluster);
  go(0, byVariant ? shown[0].rows.findIndex(matches) : 0);
}

function go(cluster, row) {
  at = { cluster: Math.max(0, Math.min(cluster, shown.length - 1)), row };
  const scroller = $("scroller");
  const top = at.cluster * LINE_HEIGHT;
  scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + LINE_HEIGHT - scroller.clientHeight));
  draw();
}

/** Moves by one variant, and on into the next cluster. */
function step(by) {
  const row = at.row + by;
  if (currentRows()[row]) go(at.cluster, row);
  else if (shown[at.cluster + by]) go(at.cluster + by, by > 0 ? 0 : shown[at.cluster + by].rows.length - 1);
  else draw();
}

function draw() {
  drawClusters();
  $("detail").hidden = shown.length === 0;
  $("nothing").hidden = shown.length > 0;
  $("nothing").textContent = clusters.length > 0 ? "Nothing matches the search and the filter." : "No misspellings were found.";
  if (shown.length > 0) drawDetail(currentRow());
  const earlier = settings.decisions.length > 0 ? `, ${number(settings.decisions.length)} earlier` : "";
  $("decided").textContent = amount(review.size, "decision") + earlier + (unsaved ? " (not saved)" : "");
  $("undo").disabled = !review.canUndo;
}

/** Only the lines in view exist, so any number of clusters is as quick as a few. */
function drawClusters() {
  const scroller = $("scroller");
  const first = Math.max(0, Math.floor(scroller.scrollTop / LINE_HEIGHT) - 5);
  const inView = shown.slice(first, first + Math.ceil(scroller.clientHeight / LINE_HEIGHT) + 10);
  $("clusters").replaceChildren(...inView.map((entry, i) => clusterLine(entry, first + i)));
  scroller.setAttribute("aria-activedescendant", `cluster-${at.cluster}`);
}

function clusterLine({ cluster, rows, impact }, index) {
  const open = rows.filter((row) => !review.verdict(row));
  const suggested = open.filter((row) => !row.merged).length;
  const note =
    open.length === 0
      ? element("small", "accepted", "✓ done")
      : element("small", "suggested", suggested > 0 ? `${number(suggested)} suggested` : "");
  const line = element("div", "cluster", drawValue(cluster.value), note, element("span", "number", number(impact)));
  Object.assign(line, { id: `cluster-${index}`, role: "option", ariaSelected: index === at.cluster });
  Object.assign(line, { ariaPosInSet: index + 1, ariaSetSize: shown.length, onclick: () => go(index, 0) });
  line.style.top = `${index * LINE_HEIGHT}px`;
  return line;
}

function drawDetail(row) {
  const { cluster } = row;
  const name = review.name(cluster);
  $("canonical").replaceChildren(drawValue(cluster.value));
  if (name.value !== cluster.value) $("canonical").append(" → ", drawValue(name.value));
  $("canonical-count").textContent = amount(cluster.count, "time");
  drawRows(name);
  // Scores of a typo are listed after a colon, and read better one a line.
  $("why").textContent = row.why.replace(/(?:(?<=is needed): |(?<=[+-]\d+\.\d), )/g, "\n   ").replace(/(?<=[+-]\d+\.\d); /g, "\n");
  $("graph").style.display = cluster.graph ? "" : "none";
  if (!cluster.graph) {
    $("graph-caption").textContent = "Among so many values, only the clusters of most impact have a graph here. nearmiss explain draws any.";
    return;
  }
  drawGraph($("graph"), cluster, row.overlap);
  $("graph-caption").textContent =
    `Values that share at least so many grams with the canonical one. This variant (dot) shares ${row.overlap} of ${cluster.graph.length}.`;
}

function drawRows(name) {
  const rows = currentRows();
  const first = at.row - (at.row % ROWS_AT_ONCE);
  const end = Math.min(rows.length, first + ROWS_AT_ONCE);
  const lines = rows.slice(first, end).map((row, i) => variantLine(row, first + i, name));
  const current = lines[at.row - first];
  if (first > 0) lines.unshift(moreLine(`${number(first)} above`, first - 1));
  if (end < rows.length) lines.push(moreLine(`${number(rows.length - end)} more`, end));
  $("rows").replaceChildren(...lines);
  current.scrollIntoView({ block: "nearest" });
}

function moreLine(label, row) {
  const cell = element("td", "", rowButton(label, label, () => go(at.cluster, row)));
  cell.colSpan = 6;
  return element("tr", "", cell);
}

function variantLine(row, index, name) {
  // A variant that has become the name trades places with the old one.
  const from = name === row ? row.cluster : row;
  const state = review.verdict(row) ?? (row.merged ? "merged" : "suggested");
  const [variant, becomes] = drawPair(from.value, (state === "rejected" ? row.cluster : name).value);
  const deciding = (verdict) => () => {
    at.row = index;
    decide([row], review.verdict(row) === verdict ? undefined : verdict, draw);
  };
  const line = element(
    "tr",
    "",
    element("td", "spelling", variant),
    element("td", "spelling becomes", becomes),
    element("td", "number", number(from.count)),
    element("td", "", row.kind),
    element("td", `state ${state}`, state === "canonical" ? "swapped" : state),
    element(
      "td",
      "",
      rowButton("✓", "Accept (a)", deciding("accepted")),
      rowButton("✗", "Reject (r)", deciding("rejected")),
      rowButton("⇄", "Make this the canonical spelling (c)", deciding("canonical")),
    ),
  );
  line.ariaCurrent = index === at.row;
  // A click that ends a selection of text must not redraw it away.
  line.onclick = () => getSelection().isCollapsed && go(at.cluster, index);
  return line;
}

/** Each has a key of its own, so Tab need not stop at them all. */
function rowButton(text, label, action) {
  const button = element("button", "", text);
  Object.assign(button, { type: "button", title: label, ariaLabel: label, tabIndex: -1 });
  button.onclick = (event) => {
    event.stopPropagation();
    action();
  };
  return button;
}

function decide(rows, verdict, then) {
  if (!rows[0]) return;
  const possible = rows.filter((row) => verdict !== "rejected" || termOf(row) !== termOf(row.cluster));
  if (possible.length === 0) {
    say("The two differ only in what this run was told to ignore, so they cannot be parted.");
    return;
  }
  const overruled = review.decide(possible, verdict);
  unsaved = true;
  const what = possible.length === 1 ? `“${possible[0].value}”` : amount(possible.length, "variant");
  const done = { accepted: "Accepted", rejected: "Rejected", canonical: "Made canonical:" }[verdict] ?? "Cleared";
  say(`${done} ${what}.` + (overruled > 0 ? ` That overrules ${amount(overruled, "other decision")}.` : ""));
  then();
}

function decideCluster(verdict) {
  decide(currentRows(), verdict, () => go(at.cluster + 1, 0));
}

function undo() {
  const row = review.undo();
  if (!row) return;
  unsaved = true;
  say("Undone.");
  const cluster = shown.findIndex(({ rows }) => rows.includes(row));
  if (cluster >= 0) go(cluster, shown[cluster].rows.indexOf(row));
  else draw();
}

function download() {
  const { text, dropped } = review.file();
  const link = element("a");
  link.download = "decisions.txt";
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  link.click();
  unsaved = false;
  const overruled = dropped > 0 ? ` It leaves out ${amount(dropped, "earlier decision")} that you overruled.` : "";
  say(`Downloaded. Pass it to nearmiss cluster or clean with --decisions decisions.txt.${overruled}`);
  draw();
}

const KEYS = new Map(
  [
    [["ArrowDown", "j"], () => step(1)],
    [["ArrowUp", "k"], () => step(-1)],
    [["ArrowRight", "n"], () => go(at.cluster + 1, 0)],
    [["ArrowLeft", "p"], () => go(at.cluster - 1, 0)],
    [["PageDown"], () => go(at.cluster + CLUSTERS_A_PAGE, 0)],
    [["PageUp"], () => go(at.cluster - CLUSTERS_A_PAGE, 0)],
    [["Home"], () => go(0, 0)],
    [["End"], () => go(shown.length, 0)],
    [["a"], () => decide([currentRow()], "accepted", () => step(1))],
    [["r"], () => decide([currentRow()], "rejected", () => step(1))],
    [["c"], () => decide([currentRow()], "canonical", draw)],
    [["x"], () => decide([currentRow()], undefined, draw)],
    [["A"], () => decideCluster("accepted")],
    [["R"], () => decideCluster("rejected")],
    [["u"], undo],
    [["d"], download],
    [["/"], () => ($("search").focus(), $("search").select())],
    [["f"], () => $("filter").focus()],
  ].flatMap(([keys, action]) => keys.map((key) => [key, action])),
);

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  // Shift decides a whole cluster, which Caps Lock must not do by accident.
  const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  let action = KEYS.get(event.key.length === 1 ? letter : event.key);
  if (event.target === $("search") || event.target === $("filter")) {
    const leaves = ["Enter", "Escape"].includes(event.key) || (event.key === "ArrowDown" && event.target === $("search"));
    action = leaves ? () => $("scroller").focus() : undefined;
  }
  if (action) {
    event.preventDefault();
    action();
  }
}

function start() {
  const merged = allRows.filter((row) => row.merged).length;
  document.title = `${settings.name}: nearmiss review`;
  $("name").textContent = settings.name;
  $("totals").textContent =
    `${amount(settings.values, "distinct value")}: ${number(merged)} merged, ${number(allRows.length - merged)} suggested`;
  $("no-evidence").hidden = !settings.noEvidence;
  for (const kind of [...new Set(allRows.map((row) => row.kind))].sort()) $("kinds").append(new Option(kind));

  $("search").oninput = $("filter").onchange = choose;
  $("scroller").onscroll = window.onresize = drawClusters;
  $("accept-all").onclick = () => decideCluster("accepted");
  $("reject-all").onclick = () => decideCluster("rejected");
  $("undo").onclick = undo;
  $("download").onclick = download;
  document.onkeydown = onKey;
  window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
  choose();
  $("scroller").focus();
}

start();
