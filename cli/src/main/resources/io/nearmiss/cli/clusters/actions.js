// What a person can do. Each action is one step, which is saved at once and undone as a whole.

const savedWork = new SavedWork(pageData);
const decisionsText = () => writeDecisions(settings.rules, review.lines);

let downloaded = true;
let keptByBrowser = true;

const isUnchanged = ([value, target]) => earlierReview.lines.get(value) === target;

function drawProgress() {
  const earlier = [...review.lines].filter(isUnchanged).length + settings.rules.length;
  const fresh = review.lines.size + settings.rules.length - earlier;
  const warning = downloaded ? "" : keptByBrowser ? " (not downloaded)" : " (not saved: download them)";
  $("decided").textContent = amount(fresh, "decision") + (earlier > 0 ? `, ${number(earlier)} earlier` : "") + warning;
  $("reset").disabled = fresh === 0 && review.lines.size === earlierReview.lines.size;
}

function save(isDownloaded) {
  downloaded = isDownloaded;
  const asMade = review.lines.size === earlierReview.lines.size && [...review.lines].every(isUnchanged);
  keptByBrowser = savedWork.save(asMade ? null : { text: decisionsText(), downloaded });
  drawProgress();
}

/** Makes a change as one step. It returns what to say of itself. */
function act(change) {
  let message;
  const { changed, overruled } = review.step(currentPlace(), () => (message = change()));
  if (changed) save(false);
  say(...message, overruled > 0 ? ` That changes ${amount(overruled, "other decision")}; Undo takes it back.` : "");
}

const VERDICTS = { accept: "Accepted", reject: "Rejected", makeCanonical: "Made canonical:", clear: "Cleared" };

/** Says one of the VERDICTS of the current row. */
function decide(verdict, then = draw) {
  const row = currentRow();
  if (!row) return;
  act(() => {
    review[verdict](row);
    const stuck = verdict === "clear" && review.isDecided(row);
    return stuck ? [drawQuoted(row.value), " follows from a decision about another value."] : [`${VERDICTS[verdict]} `, drawQuoted(row.value), "."];
  });
  then();
}

/** Accepts or rejects those of some rows that are undecided. */
function decideAll(verdict, rows) {
  act(() => {
    const agrees = (row) => row.byHand || (review.isDecided(row) && review.isTogether(row) === (verdict === "accept"));
    const done = verdict === "accept" ? review.acceptAll(rows) : review.rejectAll(rows);
    const left = rows.filter((row) => !agrees(row)).length;
    return [`${VERDICTS[verdict]} ${amount(done, "variant")}.`, left > 0 ? ` Left ${number(left)}, so as not to overrule a decision.` : ""];
  });
  draw();
}

const acceptAllShown = () => decideAll("accept", shown.flatMap((entry) => entry.rows));

/** Makes a change that may add rows, and says what a value now becomes. */
function regroup(value, change) {
  act(() => {
    change();
    const written = review.written(value);
    return written === value ? [drawQuoted(value), " stays."] : [drawQuoted(value), " becomes ", drawQuoted(written), "."];
  });
  list(currentPlace());
}

function askWhereToMove() {
  const row = currentRow();
  if (row) askForValue(row.value, (other) => regroup(row.value, () => review.move(row, other)));
  else askWhereToMerge();
}

function askWhereToMerge() {
  const value = currentCluster()?.value;
  if (value) askForValue(value, (other) => regroup(value, () => review.merge(value, other)));
}

function askForName() {
  const value = currentCluster()?.value;
  if (value) askForSpelling(review.nameOf(value), (name) => regroup(value, () => review.rename(value, name)));
}

function undo() {
  if (!review.canUndo) return;
  const place = review.undo();
  save(false);
  say("Undone.");
  list(place);
}

function replaceDecisions(lines, ...message) {
  act(() => {
    review.replaceAll(lines);
    return message;
  });
  list(currentPlace());
}

const startAgain = () => replaceDecisions(earlierReview.lines, "The decisions are those that the page was made with.");

function download() {
  const link = element("a");
  link.download = "decisions.txt";
  link.href = URL.createObjectURL(new Blob([decisionsText()], { type: "text/plain;charset=utf-8" }));
  link.click();
  save(true);
  say("Downloaded. The command below applies the file, once it has that name and lies where you run it.");
}

async function load(file) {
  try {
    const text = await file.text();
    // Bytes that are not UTF-8 have become this character, unless a value really holds it.
    const isGarbled = text.includes("\0") || (text.includes("\ufffd") && new Blob([text]).size > file.size);
    if (isGarbled) throw new Error("it is not text in UTF-8; save it so");
    const lines = readDecisions(text, settings);
    replaceDecisions(lines, `Loaded ${amount(lines.size, "decision")} from `, drawQuoted(file.name), " in place of the page's.");
  } catch (mistake) {
    say("Nothing was loaded from ", drawQuoted(file.name), ": ", ...drawSentence(mistake.message), ".");
  }
}

/** Takes over what the browser has kept: from an earlier visit, or from another tab. */
function restore() {
  const work = savedWork.load();
  const lines = work ? readDecisions(work.text, settings) : earlierReview.lines;
  const { changed } = review.step(currentPlace(), () => review.replaceAll(lines));
  // One undo too many must not throw away all the work of an earlier visit.
  review.forgetSteps();
  downloaded = work?.downloaded ?? true;
  if (changed) say("Your decisions were restored from this browser.");
  drawProgress();
  list(currentPlace());
}

