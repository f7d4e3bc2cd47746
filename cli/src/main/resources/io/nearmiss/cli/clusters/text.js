// Makes elements and words. Text only ever goes into text nodes.

const $ = (id) => document.getElementById(id);
const number = (n) => n.toLocaleString("en");
const amount = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** A sentence whose quoted values are set apart, so that right-to-left ones do not reorder it. */
function drawSentence(sentence) {
  return sentence.split(/(?<=^|[\s(])"(.*?)"(?=$|[\s),.:;])/s).map((part, i) => (i % 2 === 0 ? part : drawQuoted(part)));
}

const drawQuoted = (value) => element("span", "", "“", drawValue(value), "”");

/** Tells the person something, in texts and elements. */
const say = (...parts) => $("status").replaceChildren(...parts);

