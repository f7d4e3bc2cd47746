// The keyboard.

const CLUSTERS_A_PAGE = 15;

function decideClusterAndGoOn(verdict) {
  decideAll(verdict, currentRows());
  go(at.cluster + 1, 0);
}

const MOVING_KEYS = [
  [["ArrowDown", "j"], () => step(1)],
  [["ArrowUp", "k"], () => step(-1)],
  [["ArrowRight", "n"], () => go(at.cluster + 1)],
  [["ArrowLeft", "p"], () => go(at.cluster - 1)],
  [["PageDown"], () => go(at.cluster + CLUSTERS_A_PAGE)],
  [["PageUp"], () => go(at.cluster - CLUSTERS_A_PAGE)],
  [["Home"], () => go(0)],
  [["End"], () => go(shown.length)],
  [["/"], () => ($("search").focus(), $("search").select())],
  [["f"], () => $("filter").focus()],
];

const DECIDING_KEYS = [
  [["a"], () => decide("accept", () => step(1))],
  [["r"], () => decide("reject", () => step(1))],
  [["c"], () => decide("makeCanonical")],
  [["x"], () => decide("clear")],
  [["A"], () => decideClusterAndGoOn("accept")],
  [["R"], () => decideClusterAndGoOn("reject")],
  [["S"], acceptAllShown],
  [["m"], askWhereToMove],
  [["M"], askWhereToMerge],
  [["e"], askForName],
  [["u"], undo],
  [["d"], download],
];

const actionFor = (table, key) => table.find(([keys]) => keys.includes(key))?.[1];

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]")) return;
  // Shift decides a whole cluster, which Caps Lock must not do by accident.
  const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const key = event.key.length === 1 ? letter : event.key;
  // A key that is held down must not decide what the person has not seen.
  let action = actionFor(MOVING_KEYS, key) ?? (event.repeat ? undefined : actionFor(DECIDING_KEYS, key));
  if (event.target.matches("nav input, nav select")) {
    const leaves = ["Enter", "Escape"].includes(key) || (key === "ArrowDown" && event.target === $("search"));
    action = leaves ? () => $("scroller").focus() : undefined;
  }
  if (action) {
    event.preventDefault();
    action();
  }
}

