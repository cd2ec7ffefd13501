// The list of sentences, and going through it.

import { attempt, button, byId, counted, element, fill, percent, reveal, span } from "./dom.js";
import { isCorrected, isWhole, textOf } from "./sentences.js";
import { changeSentence, current, look, onChange, view, work } from "./work.js";

/** The sentences' places. Confidence is that at opening, so a correction moves nothing. */
function ordered() {
  const places = [...work.sentences.keys()];
  const confidence = (place) => work.sentences[place].confidence;
  return view.order === "text" ? places : places.sort((a, b) => confidence(a) - confidence(b));
}

function badge(sentence) {
  if (sentence.is_checked) return span("badge good", "checked");
  if (!isWhole(sentence)) return span("badge bad", "fragments");
  if (isCorrected(sentence)) return span("badge", "corrected");
  const title = "The model's confidence";
  return element("span", { className: "hint", title }, percent(sentence.confidence));
}

const rows = new WeakMap();

/** A treebank has many rows, so each is made once for each state of its sentence. */
function row(place) {
  const sentence = work.sentences[place];
  if (rows.get(sentence)?.value !== place + 1) {
    const parts = [span("hint", place + 1), span("text", textOf(sentence)), badge(sentence)];
    const opener = button({ onclick: () => look({ place }) }, ...parts);
    rows.set(sentence, element("li", { value: place + 1 }, opener));
  }
  return rows.get(sentence);
}

byId("order").onchange = ({ target }) => look({ order: target.value });
byId("check").onclick = () => {
  const { key, is_checked } = current();
  if (!is_checked) {
    const places = ordered();
    const at = places.indexOf(view.place);
    const later = [...places.slice(at + 1), ...places.slice(0, at)];
    look({ place: later.find((place) => !work.sentences[place].is_checked) ?? view.place });
  }
  attempt("correction-message", () =>
    changeSentence(key, (sentence) => ({ ...sentence, is_checked: !is_checked, is_edited: true })),
  );
};

let marked, order;
onChange(() => {
  const list = byId("list");
  const items = ordered().map(row);
  fill(list, items);
  byId("order").value = view.order;
  byId("count").textContent = counted(items.length, "sentence");
  if (!current() || (marked === row(view.place) && order === view.order)) return;
  if (marked) marked.ariaCurrent = null;
  marked = Object.assign(row(view.place), { ariaCurrent: true });
  order = view.order;
  requestAnimationFrame(() => reveal(list, marked));
  byId("place").textContent = `Sentence ${view.place + 1}`;
  byId("check").textContent = current().is_checked
    ? "Uncheck"
    : items.length > 1
      ? "Check, and next"
      : "Check";
});
