// The page's state. Everything is drawn and downloaded from it, and it changes only here.
//
// `work` is a text and one state for each of its sentences (editor/state.py has the fields).
// It is never edited in place, so an earlier one is all that Undo needs.

import { attempt } from "./dom.js";
import { load, save } from "./storage.js";

/** Of the stored work, and of links. */
export const VERSION = 1;
const MOST_UNDOS = 200;

export let work = { version: VERSION, text: "", by_line: false, sentences: [] };
/** What is looked at, and the text box's content if that has not been parsed. */
export let view = { place: 0, order: "text", nbest: 5, draft: null };

const past = [];
const drawers = [];
const otherTabs = new BroadcastChannel(`spacy_ccg${location.hash}`);
let queue = Promise.resolve();
// The stored work is of a later version, and must not be overwritten.
let isLocked = false;

export const current = () => work.sentences[view.place];
export const canUndo = () => past.length > 0;
/** Waits for the changes that have been asked for. */
export const settled = () => queue;
export const onChange = (draw) => drawers.push(draw);
export const redraw = () => drawers.forEach((draw) => draw());

/** The current sentence as it was before the last change. */
export const earlier = () => past.at(-1)?.sentences.find((own) => own.key === current()?.key);

export function look(changes) {
  view = { ...view, ...changes };
  // Only a failure to store the work is reported, and a stored view must not clear that message.
  attempt(null, () => save("view", view));
  redraw();
}

/** Changes take turns, and each starts from the result of the last, so that none is lost. */
function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

function show(next, place = view.place) {
  work = next;
  look({ place: Math.max(0, Math.min(place, work.sentences.length - 1)) });
}

function keep() {
  return attempt("storage-message", async () => {
    await save("work", work);
    otherTabs.postMessage("changed");
  });
}

/** `update` gives the next work from the present one. If it throws, nothing changes. */
export function change(update) {
  return inTurn(async () => {
    if (isLocked)
      throw new Error("This browser has work from a later spacy_ccg. Upgrade to go on.");
    const next = await update(work);
    if (next === work) return;
    if (work.sentences.length) past.push(work);
    if (past.length > MOST_UNDOS) past.shift();
    show(next);
    keep();
  });
}

/** The same for the sentence with this key, wherever it stands when its turn comes. */
export function changeSentence(key, update) {
  return change(async ({ sentences }) => {
    const place = sentences.findIndex((sentence) => sentence.key === key);
    if (place < 0) throw new Error("That sentence is no longer in the text.");
    const next = await update(sentences[place]);
    return next === sentences[place] ? work : { ...work, sentences: sentences.with(place, next) };
  });
}

export function undo() {
  return inTurn(() => {
    if (!canUndo()) return;
    const next = past.pop();
    const changed = next.sentences.findIndex((own, place) => own !== work.sentences[place]);
    show(next, changed < 0 ? view.place : changed);
    keep();
  });
}

/** Go on with the stored work. */
export async function restore() {
  const [stored, seen] = await Promise.all([load("work"), load("view")]);
  if (!stored) return;
  if (stored.version > VERSION) {
    isLocked = true;
    return;
  }
  view = { ...view, ...seen };
  show(stored);
}

// Otherwise the next change in this tab would overwrite the other tab's.
otherTabs.onmessage = () =>
  attempt("storage-message", () =>
    inTurn(async () => {
      past.length = 0;
      show(await load("work"));
    }),
  );
