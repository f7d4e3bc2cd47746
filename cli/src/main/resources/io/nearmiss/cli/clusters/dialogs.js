// The two questions that the page asks: which other value, and which spelling.

const CHOICES_SHOWN = 50;

/** Opens a dialog that has one form with one input, and passes on its text and the button pressed. */
function ask(dialog, text, answer) {
  const input = dialog.querySelector("input");
  dialog.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    $("scroller").focus({ preventScroll: true });
    answer(input.value, event.submitter);
  };
  dialog.querySelector(".cancel").onclick = () => dialog.close();
  input.value = text;
  dialog.showModal();
  input.focus();
  input.select();
}

/** Asks for a value outside a value's cluster. Enter takes the best match. */
function askForValue(value, chosen) {
  let choices = [];
  const drawChoices = () => {
    const outside = (found) => review.nameOf(found.value) !== review.nameOf(value);
    choices = findValues(column, review, $("other").value).slice(0, CHOICES_SHOWN);
    $("choices").replaceChildren(...choices.map((found, index) => choiceButton(found, index, outside(found))));
    if (choices.length === 0) $("choices").append("No value matches.");
  };
  $("other").oninput = drawChoices;
  $("other-subject").replaceChildren(drawQuoted(value));
  ask($("other-dialog"), "", (text, button) => button && chosen(choices[button.value].value));
  drawChoices();
}

function choiceButton({ value, count }, index, outside) {
  const name = review.nameOf(value);
  const note = !outside ? ["already together"] : name === value ? [] : ["→ ", drawValue(name)];
  const button = element("button", "", drawValue(value), element("small", "", ...note), element("span", "number", number(count)));
  return Object.assign(button, { value: index, disabled: !outside });
}

/** Asks how a cluster is to be spelt. */
function askForSpelling(current, typed) {
  ask($("spelling-dialog"), current, (text) => {
    // A decisions file is text, which holds neither half a surrogate pair nor a NUL.
    const spelling = text.replace(/[\p{Cc}\p{Cs}]/gu, " ").trim().normalize("NFC");
    if (spelling !== "") typed(spelling);
  });
}

