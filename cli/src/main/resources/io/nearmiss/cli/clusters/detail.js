// One cluster: its rows, and the evidence for one of them. The class "outcome" marks what clean
// writes in the place of a value. A value without it stays as it is.

const ROWS_AT_ONCE = 200;

function drawDetail() {
  const cluster = currentCluster();
  const row = currentRow();
  const written = review.written(cluster.value);
  $("canonical").replaceChildren(drawValue(cluster.value));
  if (written !== cluster.value) $("canonical").append(" → ", element("span", "outcome", drawValue(written)));
  $("canonical-count").textContent = amount(cluster.count, "time");
  $("alone").hidden = Boolean(row);
  for (const id of ["accept-all", "reject-all", "variants", "reasons"]) $(id).hidden = !row;
  drawRows();
  if (row) drawReasons(row);
}

function drawReasons({ why, cluster, overlap, byHand }) {
  // Scores of a typo are listed after a colon, and read better one a line.
  const lines = why.replace(/(?:(?<=is needed): |(?<=[+-]\d+\.\d), )/g, "\n   ").replace(/(?<=[+-]\d+\.\d); /g, "\n");
  $("why").replaceChildren(...drawSentence(lines));
  $("figure").hidden = Boolean(byHand);
  $("graph").style.display = cluster.graph ? "" : "none";
  if (cluster.graph) drawGraph($("graph"), cluster, overlap);
  $("graph-caption").textContent = cluster.graph
    ? `Values that share at least so many grams with the canonical one. This variant (dot) shares ${overlap} of ${cluster.graph.length}.`
    : "Among so many values, only the clusters of most impact have a graph here. nearmiss explain draws any.";
}

function drawRows() {
  const rows = currentRows();
  const first = at.row - (at.row % ROWS_AT_ONCE);
  const end = Math.min(rows.length, first + ROWS_AT_ONCE);
  const lines = rows.slice(first, end).map((row, i) => variantLine(row, first + i));
  const current = lines[at.row - first];
  if (first > 0) lines.unshift(moreLine(`${number(first)} above`, first - 1));
  if (end < rows.length) lines.push(moreLine(`${number(rows.length - end)} more`, end));
  $("rows").replaceChildren(...lines);
  // On a narrow screen that would scroll the search box away from under the person who types.
  if (!document.activeElement.matches("input")) current?.scrollIntoView({ block: "nearest" });
}

function moreLine(label, row) {
  const cell = element("td", "", rowButton(label, label, () => go(at.cluster, row)));
  cell.colSpan = 6;
  return element("tr", "", cell);
}

function variantLine(row, index) {
  const state = review.state(row);
  const name = review.nameOf(row.cluster.value);
  const [variant, proposal] = drawPair(row.value, name);
  const onRow = (action) => () => {
    at.row = index;
    action();
  };
  const toggling = (verdict, itsState) => onRow(() => decide(state === itsState ? "clear" : verdict));
  const line = element(
    "tr",
    "",
    element("td", "spelling variant", variant),
    element("td", "spelling becomes", ...drawOutcome(row, name, proposal)),
    element("td", "number", number(row.count)),
    element("td", "kind", row.kind, row.confidence === undefined ? "" : element("small", "", ` ${percent(row.confidence)}%`)),
    element("td", `state ${state}`, state, isEarlier(row) ? element("small", "", " earlier") : ""),
    element(
      "td",
      "buttons",
      rowButton("✓", "Accept (a)", toggling("accept", "accepted")),
      rowButton("✗", "Reject (r)", toggling("reject", state === "kept" ? state : "rejected")),
      rowButton("⇄", "Make this the canonical spelling (c)", toggling("makeCanonical", "canonical")),
      rowButton("…", "Move to another value (m)", onRow(askWhereToMove)),
    ),
  );
  line.ariaCurrent = index === at.row;
  // A click that ends a selection of text must not redraw it away.
  line.onclick = () => getSelection().isCollapsed && go(at.cluster, index);
  return line;
}

/** The cluster's name, and beside it what is written instead, if anything is. */
function drawOutcome(row, name, proposal) {
  const written = review.written(row.value);
  if (name === row.value && written === name) return [element("small", "", "stays as it is")];
  if (written === name) return [element("span", "outcome", proposal)];
  const instead =
    written !== row.value
      ? ["now ", element("span", "outcome", drawValue(written))]
      : [review.nameOf(row.value) === row.value ? "not applied" : "not applied: it would be a formula"];
  return [element("span", "unapplied", proposal), " ", element("small", "", ...instead)];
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

