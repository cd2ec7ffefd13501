// The DRS of the current sentence's whole passage, as the downloads have it.

import { oneAtATime } from "./asking.js";
import { byId, element, reveal, span } from "./dom.js";
import { isWhole, passageAround } from "./sentences.js";
import { ask, plainly } from "./server.js";
import { current, onChange, view, work } from "./work.js";

// The derivations that the DRS was drawn from, the sentences with no whole meaning, and each
// condition's element with its words, which count through the passage.
let drawn = [],
  gaps = [],
  conditions = [];
let markedPlace = null;

function drawCondition({ words, pieces }, boxes) {
  const parts = pieces.map((own) => (Number.isInteger(own) ? drawBox(own, boxes) : span("", own)));
  // A condition with boxes is marked by its sign.
  conditions.push([parts.find((part) => part.tagName === "SPAN"), words]);
  return parts.length > 1 ? [element("div", { className: "complex" }, ...parts)] : [parts[0], " "];
}

function drawBox(number, boxes) {
  const box = boxes[number];
  const head = element("div", { className: "referents" }, box.referents.join(" "));
  const rows = box.conditions.flatMap((condition) => drawCondition(condition, boxes));
  return element(
    "div",
    { className: "box" },
    head,
    element("div", { className: "conditions" }, ...rows),
  );
}

/** Give the current sentence's conditions its own word places, by which they are pointed at. */
function markSentence(first) {
  const start = work.sentences
    .slice(first, view.place)
    .reduce((sum, own) => sum + own.tokens.length, 0);
  for (const [part, words] of conditions) {
    const places = words.map((word) => word - start).filter((at) => at in current().tokens);
    if (places.length) part.dataset.words = places.join(" ");
    else delete part.dataset.words;
  }
  const own = byId("drs").querySelector("[data-words]");
  if (own) reveal(byId("drs"), own);
  const gap = isWhole(current()) && gaps.find(({ sentence }) => first + sentence === view.place);
  byId("meaning-message").textContent = gap
    ? `The meaning is not whole. ${plainly(gap.reason)}`
    : "";
}

function passage() {
  const [first, last] = passageAround(work.sentences, view.place);
  return [first, work.sentences.slice(first, last + 1).map((own) => own.derivation)];
}

const askForDrs = oneAtATime("meaning-message", async () => {
  const [, derivations] = passage();
  const answer = await ask("meaning", { derivations });
  [drawn, gaps, conditions, markedPlace] = [derivations, answer.gaps, [], null];
  byId("drs").replaceChildren(drawBox(0, answer.boxes));
});

onChange(() => {
  if (!current()) return;
  const [first, derivations] = passage();
  const count = derivations.length;
  const isDrawn = count === drawn.length && derivations.every((own, at) => own === drawn[at]);
  byId("drs").classList.toggle("stale", !isDrawn);
  byId("meaning-title").textContent =
    count > 1 ? `Meaning of sentences ${first + 1} to ${first + count}` : "Meaning";
  if (!isDrawn) askForDrs();
  else if (markedPlace !== view.place) markSentence(first);
  markedPlace = isDrawn ? view.place : null;
});
