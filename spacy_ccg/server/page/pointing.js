// Pointing at a word lights up all that has its place in `data-words`: arcs and DRS conditions.

import { byId, reveal } from "./dom.js";

function point({ target }) {
  for (const part of document.querySelectorAll(".lit")) part.classList.remove("lit");
  const places = target.closest?.("[data-words]")?.dataset.words.split(" ") ?? [];
  const selectors = places.map((place) => `[data-words~="${place}"]`);
  // An arc has two words, and each of those has other arcs.
  const parts = target.closest?.(".arc") ? selectors.map((own) => `${own}:not(.arc)`) : selectors;
  if (!parts.length) return;
  for (const part of document.querySelectorAll(parts.join())) part.classList.add("lit");
  target.closest("[data-words]").classList.add("lit");
  const first = byId("drs").querySelector(".lit");
  if (first && !byId("drs").contains(target)) reveal(byId("drs"), first);
}

document.addEventListener("pointerover", point);
document.addEventListener("focusin", point);
