// Draws a proximity graph: how many values share at least so many grams with a canonical value.

const PLOT = { left: 52, right: 406, top: 16, bottom: 130 };

function shape(svg, tag, attributes, text = "") {
  const made = svg.appendChild(document.createElementNS(svg.namespaceURI, tag));
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
}

/** Shades the overlaps inside the border, and puts a dot at a variant's. */
function drawGraph(svg, { graph, border }, overlap) {
  const { left, right, top, bottom } = PLOT;
  const decades = Math.max(1, Math.ceil(Math.log10(Math.max(1, graph[0] ?? 1))));
  const within = (at) => Math.min(Math.max(at, 1), graph.length);
  const x = (at) => left + ((right - left) * (within(at) - 1)) / Math.max(1, graph.length - 1);
  const y = (values) => bottom - ((bottom - top) * Math.log10(Math.max(1, values))) / decades;

  svg.replaceChildren();
  shape(svg, "rect", { class: "inside", x: x(border), y: top, width: right - x(border), height: bottom - top });
  for (let decade = 0; decade <= decades; decade++) {
    const level = y(10 ** decade);
    shape(svg, "line", { class: "grid", x1: left, x2: right, y1: level, y2: level });
    shape(svg, "text", { class: "scale", x: left - 8, y: level }, (10 ** decade).toLocaleString("en"));
  }
  for (let at = 1; at <= graph.length; at += Math.ceil(graph.length / 14)) {
    shape(svg, "text", { x: x(at), y: bottom + 17 }, at);
  }
  shape(svg, "line", { class: "border", x1: x(border), x2: x(border), y1: top, y2: bottom });
  shape(svg, "text", { x: Math.min(x(border), right - 8), y: top - 5 }, "border");
  shape(svg, "polyline", { class: "curve", points: graph.map((values, i) => `${x(i + 1)},${y(values)}`).join(" ") });
  if (overlap > 0) {
    shape(svg, "circle", { class: "variant", cx: x(overlap), cy: y(graph[within(overlap) - 1]), r: 5 });
  }
}

