// Shows values as text, with their differing letters marked and nothing invisible.

const MOST_COMPARISONS = 250_000;
const POINTS_PER_PIECE = 256;
const INVISIBLE = /^[\p{Cc}\p{Cf}\p{Z}]+$/u;
const segmenter = new Intl.Segmenter();

/** A value's letters as a reader sees them, so that no mark parts an accent from its base. */
function letters(value) {
  if (/^[ -~]*$/.test(value)) return value.split("");
  // Browsers copy the whole text for each segment, so a long one is cut up. The last letter of a
  // piece may go on in the next.
  const all = [];
  const points = [...value];
  for (let at = 0; at < points.length; at += POINTS_PER_PIECE) {
    const piece = (all.pop() ?? "") + points.slice(at, at + POINTS_PER_PIECE).join("");
    for (const { segment } of segmenter.segment(piece)) all.push(segment);
  }
  return all;
}

/** For each of two lists of letters, which are outside a longest common subsequence. */
function differences(a, b) {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  let [endA, endB] = [a.length, b.length];
  while (endA > start && endB > start && a[endA - 1] === b[endB - 1]) [endA, endB] = [endA - 1, endB - 1];
  const inA = a.map((_, i) => i >= start && i < endA);
  const inB = b.map((_, j) => j >= start && j < endB);
  const [rows, columns] = [endA - start, endB - start];
  if (rows * columns > MOST_COMPARISONS) return [inA, inB];

  const same = (i, j) => a[start + i] === b[start + j];
  const common = Array.from({ length: rows + 1 }, () => new Uint16Array(columns + 1));
  for (let i = rows - 1; i >= 0; i--) {
    for (let j = columns - 1; j >= 0; j--) {
      common[i][j] = same(i, j) ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  for (let i = 0, j = 0; i < rows && j < columns; ) {
    if (same(i, j)) inA[start + i++] = inB[start + j++] = false;
    else if (common[i + 1][j] >= common[i][j + 1]) i++;
    else j++;
  }
  return [inA, inB];
}

function visible(letter, spaceMatters) {
  if (letter === " ") return spaceMatters ? "␣" : " ";
  if (!INVISIBLE.test(letter)) return letter;
  const codes = [...letter].map((c) => c.codePointAt(0).toString(16).toUpperCase().padStart(4, "0"));
  return element("span", "hidden-character", `[U+${codes.join(" U+")}]`);
}

function drawLetters(list, marked) {
  const value = element("bdi", "value");
  let run = value;
  let text = "";
  const flush = () => {
    if (text) run.append(text);
    text = "";
  };
  list.forEach((letter, i) => {
    if (Boolean(marked[i]) === (run === value)) {
      flush();
      run = marked[i] ? value.appendChild(element("mark")) : value;
    }
    const besideMarkedLetter = [i - 1, i + 1].some((j) => marked[j] && list[j] !== " ");
    const shown = visible(letter, i === 0 || i === list.length - 1 || (marked[i] && !besideMarkedLetter));
    if (typeof shown === "string") text += shown;
    else {
      flush();
      run.append(shown);
    }
  });
  flush();
  return value;
}

function drawValue(value) {
  return drawLetters(letters(value), []);
}

/** Two values, each with the letters marked that the other lacks. */
function drawPair(first, second) {
  const [a, b] = [letters(first), letters(second)];
  const [inA, inB] = differences(a, b);
  return [drawLetters(a, inA), drawLetters(b, inB)];
}

