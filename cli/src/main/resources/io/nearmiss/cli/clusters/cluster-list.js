// The list of clusters. Only the lines in view exist, so any number is as quick as a few.

const LINE_HEIGHT = 32;

function scrollToCluster() {
  const scroller = $("scroller");
  const top = at.cluster * LINE_HEIGHT;
  scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, top + LINE_HEIGHT - scroller.clientHeight));
}

function drawClusters() {
  const scroller = $("scroller");
  const first = Math.max(0, Math.floor(scroller.scrollTop / LINE_HEIGHT) - 5);
  const inView = shown.slice(first, first + Math.ceil(scroller.clientHeight / LINE_HEIGHT) + 10);
  $("clusters").replaceChildren(...inView.map((entry, i) => clusterLine(entry, first + i)));
  scroller.setAttribute("aria-activedescendant", `cluster-${at.cluster}`);
}

function clusterLine({ cluster, rows, impact }, index) {
  const line = element("div", "cluster", drawValue(cluster.value), clusterNote(rows), element("span", "number", number(impact)));
  Object.assign(line, { id: `cluster-${index}`, role: "option", ariaSelected: index === at.cluster });
  Object.assign(line, { ariaPosInSet: index + 1, ariaSetSize: shown.length, onclick: () => go(index) });
  line.style.top = `${index * LINE_HEIGHT}px`;
  return line;
}

function clusterNote(rows) {
  const open = rows.filter((row) => !review.isDecided(row));
  const suggested = open.filter(FILTERS.suggested).length;
  if (rows.length > 0 && open.length === 0) return element("small", "accepted", "✓ done");
  return element("small", "suggested", suggested > 0 ? `${number(suggested)} suggested` : "");
}

