// Fills in what never changes, and connects the controls to their actions.

function drawHeader() {
  const merged = column.rows.filter((row) => row.merged).length;
  document.title = `${settings.name}: nearmiss review`;
  $("name").textContent = settings.name;
  $("totals").textContent =
    `${amount(settings.values, "distinct value")}: ${number(merged)} merged, ${number(column.rows.length - merged)} suggested`;
  $("no-evidence").hidden = !settings.noEvidence;
  $("words").hidden = !settings.words;
  $("confidence-label").hidden = merged === column.rows.length;
  for (const kind of [...new Set(column.rows.map((row) => row.kind))].sort()) $("kinds").append(new Option(kind));
  // Each word is set apart, so that right-to-left names do not trade places.
  const words = settings.command.match(/(?:'[^']*'|\\'|[^ ])+/g);
  $("command").append(...words.flatMap((word) => [" ", element("bdi", "", word)]).slice(1));
}

/** The first click may have changed what lies under the pointer, so a second one does nothing. */
function ignoreSecondClick(event) {
  if (event.detail > 1 && event.target.closest("button:not(#undo)")) {
    event.stopPropagation();
    event.preventDefault();
  }
}

function connectControls() {
  $("search").oninput = $("filter").onchange = $("confidence").oninput = () => list();
  $("scroller").onscroll = window.onresize = drawClusters;
  $("accept-shown").onclick = acceptAllShown;
  $("accept-all").onclick = () => decideAll("accept", currentRows());
  $("reject-all").onclick = () => decideAll("reject", currentRows());
  $("rename").onclick = askForName;
  $("merge").onclick = askWhereToMerge;
  $("undo").onclick = undo;
  $("reset").onclick = startAgain;
  $("download").onclick = download;
  $("load").onclick = () => $("file").click();
  // Emptied, the input reports the same file again.
  $("file").onchange = () => $("file").files[0] && load($("file").files[0]).then(() => ($("file").value = ""));
  document.onkeydown = onKey;
  document.addEventListener("click", ignoreSecondClick, { capture: true });
  addEventListener("beforeunload", (event) => !downloaded && !keptByBrowser && event.preventDefault());
  savedWork.onChange(restore);
}

drawHeader();
connectControls();
restore();
scrollTo(0, 0);
$("scroller").focus({ preventScroll: true });
