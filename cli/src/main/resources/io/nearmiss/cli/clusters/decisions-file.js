// The text of a decisions file, as io.nearmiss.closs.Decisions reads it.

const FILE_VERSION = 2;
const ESCAPES = { "\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r", " ": "\\s" };
const ESCAPED = new Map(Object.entries(ESCAPES).map(([character, escape]) => [escape, character]));

const fileRow = (cells) => cells.map((cell) => cell.replace(/[\\\t\n\r]|^ | $/g, (found) => ESCAPES[found])).join("\t");

/** The rules that the page passes on, and then its outcomes. */
function writeDecisions(rules, lines) {
  const outcomes = [...lines].map(([value, target]) => (value === target ? ["keep", value] : ["becomes", value, target]));
  return [`nearmiss decisions ${FILE_VERSION}`, ...rules.concat(outcomes).map(fileRow), ""].join("\n");
}

/** A file's outcomes. Throws an error that names the line of a mistake, or of a rule that is new. */
function readDecisions(text, { rules, composes }) {
  const passedOn = new Set(rules.map(fileRow));
  const lines = new Map();
  let started = false;
  text.split(/\r\n|\r|\n/).forEach((row, index) => {
    const refuse = (cause) => {
      throw new Error(`line ${index + 1}: ${cause}`);
    };
    if (/^\s*(#|$)/.test(row)) return;
    if (!started) {
      checkHeader(row, refuse);
      started = true;
      return;
    }
    const [word, ...typed] = readCells(row, refuse);
    const verb = word.trim().toLowerCase();
    const values = composes ? typed.map((value) => value.normalize("NFC")) : typed;
    if (["together", "apart", "canonical"].includes(verb)) {
      if (!passedOn.has(fileRow([verb, ...typed]))) {
        refuse(`only nearmiss itself can apply ${verb}; make the page again with --decisions and this file`);
      }
    } else if (values.length !== { becomes: 2, keep: 1 }[verb]) {
      refuse("expected becomes and two values, or keep and one, with a tab before each value");
    } else if ((lines.get(values[0]) ?? values.at(-1)) !== values.at(-1)) {
      refuse("an earlier line gives this value another outcome; remove one of the two");
    } else {
      lines.set(values[0], values.at(-1));
    }
  });
  if (!started) throw new Error("the file is empty");
  checkForCircles(lines);
  return lines;
}

function checkHeader(row, refuse) {
  const version = Number(/^\s*nearmiss\s+decisions\s+(\d+)\s*$/i.exec(row)?.[1]);
  if (!version) refuse("this is not a decisions file, which starts with nearmiss decisions and its version");
  if (version > FILE_VERSION) refuse(`this file has version ${version}; make the page again with a newer nearmiss`);
}

function readCells(row, refuse) {
  const unescape = (escape) => ESCAPED.get(escape) ?? refuse("a backslash must be followed by t, n, r, s or another");
  return row
    .split("\t")
    .map((cell) => cell.replace(/^ +|(?<! ) +$/g, ""))
    .filter((cell) => cell !== "")
    .map((cell) => cell.replace(/\\.?/gs, unescape));
}

function checkForCircles(lines) {
  const reachedFrom = new Map();
  for (const start of lines.keys()) {
    let at = start;
    for (; !reachedFrom.has(at) && (lines.get(at) ?? at) !== at; at = lines.get(at)) reachedFrom.set(at, start);
    if (reachedFrom.get(at) === start) throw new Error(`the lines about "${at}" form a circle; remove one of them`);
  }
}

