// Selecting words, and giving them a category.

import { button, byId, category, element, fill, percent, span } from "./dom.js";
import { constrain, offerFor } from "./readings.js";
import { derivationOf, wordsOf } from "./sentences.js";
import { current, onChange } from "./work.js";

// A word is marked if the model gives its category a lower probability than this.
const DOUBTFUL = 0.9;

// The words from `start` up to `end`. While it `isOpen`, the next word clicked is its other end.
let selection = null;

function select(start, end, isOpen = false) {
  selection = { start, end, isOpen };
  byId("category").value = byId("correction-message").textContent = "";
  drawSelection();
}

function selectWord(place) {
  if (!selection?.isOpen) select(place, place + 1, true);
  else select(Math.min(selection.start, place), Math.max(selection.start, place) + 1);
}

function cancel() {
  if (!selection) return;
  if (document.activeElement.closest("#label, #candidates")) focusWord(selection.start);
  selection = null;
  byId("correction-message").textContent = "";
  drawSelection();
}

const focusWord = (place) => byId("words").children[place]?.focus();
const phraseOf = ({ start, end }) => wordsOf(current()).slice(start, end).join(" ");
const without = (constraints, { start, end }) =>
  constraints.filter((other) => other.start !== start || other.end !== end);

function apply(text, is_leaf) {
  const added = { start: selection.start, end: selection.end, category: text, is_leaf };
  selection.isOpen = false;
  constrain((constraints) => [...without(constraints, added), added]);
}

function candidateButtons() {
  const offer = offerFor(current());
  if (!offer || selection?.end !== selection?.start + 1) return [];
  const own = derivationOf(current()).supertags[selection.start];
  return offer.candidates[selection.start].map(([name, probability]) =>
    button(
      { ariaPressed: name === own, onclick: () => apply(name, true) },
      category(name),
      span("hint", probability < 0.01 ? "<1%" : percent(probability)),
      span("explanation", offer.glossary[name] ?? ""),
    ),
  );
}

function drawSelection() {
  const isSelected = (place) => !!selection && place >= selection.start && place < selection.end;
  for (const word of document.querySelectorAll("#words [data-words], #figure .word")) {
    word.ariaPressed = isSelected(Number(word.dataset.words));
  }
  byId("label").hidden = !selection;
  byId("how").textContent = selection?.isOpen
    ? "Choose a category, or click the phrase's other end. Escape cancels."
    : "Click a word to choose its category, or a phrase's first and last word.";
  byId("phrase").textContent = selection ? `“${phraseOf(selection)}” is` : "";
  fill(byId("candidates"), candidateButtons());
}

function wordButton(word, place) {
  const tag = derivationOf(current()).supertags[place];
  const candidates = offerFor(current())?.candidates[place];
  const made = button({ onclick: () => selectWord(place), title: tag }, word);
  made.dataset.words = place;
  made.classList.toggle("doubtful", !!candidates && !(new Map(candidates).get(tag) >= DOUBTFUL));
  return made;
}

function chip(constraint) {
  function onclick() {
    // The last chip has no neighbour to take the focus.
    if (current().constraints.length === 1) focusWord(constraint.start);
    constrain((constraints) => without(constraints, constraint));
  }
  const label = constraint.category ? category(constraint.category) : "a phrase";
  return button(
    { onclick, title: "Remove this correction" },
    `${phraseOf(constraint)}: `,
    label,
    " ×",
  );
}

function dependencyRow({ predicate, category: name, slot, argument }) {
  const words = wordsOf(current());
  const cells = [words[predicate], category(name), slot, words[argument]];
  return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
}

byId("label").onsubmit = (event) => {
  event.preventDefault();
  apply(byId("category").value.trim().toWellFormed(), false);
};
byId("figure").onclick = ({ target }) => {
  const { words, start, end } = target.closest(".word, .node")?.dataset ?? {};
  if (words) selectWord(Number(words));
  if (start) select(Number(start), Number(end));
  if (words || start) byId("label").scrollIntoView({ block: "nearest" });
};
byId("cancel").onclick = cancel;
document.addEventListener("keydown", (event) => event.key === "Escape" && cancel());

let shown, shownOffer;
onChange(() => {
  const sentence = current();
  if (!sentence || (sentence === shown && offerFor(sentence) === shownOffer)) return;
  if (sentence.key !== shown?.key) {
    selection = null;
    byId("correction-message").textContent = "";
  }
  [shown, shownOffer] = [sentence, offerFor(sentence)];
  fill(byId("words"), wordsOf(sentence).map(wordButton));
  fill(byId("constraints"), sentence.constraints.map(chip));
  fill(byId("dependencies"), derivationOf(sentence).dependencies.map(dependencyRow));
  drawSelection();
});
