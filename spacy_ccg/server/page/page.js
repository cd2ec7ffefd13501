// Starts the page. Each module draws its own part whenever the state in work.js changes.

// The figure comes first, since the selection is drawn on it.
import "./figure.js";
import "./corrections.js";
import "./downloads.js";
import "./entailment.js";
import "./list.js";
import "./meaning.js";
import "./pointing.js";
import { attempt, byId } from "./dom.js";
import { openLink } from "./link.js";
import { parse } from "./source.js";
import { canUndo, current, onChange, restore, undo } from "./work.js";

const EXAMPLE = "The cats that Kyle wants to see are asleep.";

byId("undo").onclick = () => attempt("correction-message", undo);
document.addEventListener("keydown", (event) => {
  const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey);
  if (isUndo && !event.target.matches("input, textarea")) byId("undo").click();
});
onChange(() => {
  byId("undo").ariaDisabled = !canUndo();
  document.body.classList.toggle("empty", !current());
});

byId("linked").hidden = !location.hash;
attempt("source-message", async () => {
  await attempt("storage-message", restore);
  if (!current()) await (location.hash ? openLink() : parse(EXAMPLE));
});
