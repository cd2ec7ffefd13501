// The text box, and opening a file.

import { attempt, byId, counted } from "./dom.js";
import { merged } from "./sentences.js";
import { ask } from "./server.js";
import { change, look, onChange, view, work } from "./work.js";

const MOST_FILE_BYTES = 20_000_000;
const box = byId("text");

// The work that `loss` tells of, and the text that was last put into the box.
let told, loss, drawn;

export async function parse(text, by_line = false) {
  await change(async (old) => {
    const fresh = await ask("open", { text: text.toWellFormed(), by_line });
    if (!fresh.length) throw new Error("There are no words in this.");
    const sentences = merged(old.sentences, fresh);
    const kept = new Set(sentences.map((sentence) => sentence.key));
    loss = old.sentences.filter((sentence) => sentence.is_edited && !kept.has(sentence.key)).length;
    return (told = { ...old, text, by_line, sentences });
  });
  if (view.draft === text) look({ draft: null });
}

async function read(file) {
  if (file.size > MOST_FILE_BYTES) {
    throw new Error(`${file.name} is too large for the page. Open a part of it.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    if (!bytes.includes(0)) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    // The message below says it.
  }
  throw new Error(`${file.name} is not UTF-8 text. Save it as UTF-8, and open it again.`);
}

function leastConfident() {
  const confidences = work.sentences.map((sentence) => sentence.confidence);
  return confidences.indexOf(Math.min(...confidences));
}

byId("source").onsubmit = (event) => {
  event.preventDefault();
  attempt("source-message", async () => {
    const known = new Set(work.sentences.map((sentence) => sentence.key));
    await parse(box.value, byId("by-line").checked);
    const place = work.sentences.findIndex((sentence) => !known.has(sentence.key));
    if (place >= 0) look({ place });
  });
};
box.oninput = () => look({ draft: (drawn = box.value) });
box.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) byId("source").requestSubmit();
};
byId("open").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  const [file] = target.files;
  target.value = ""; // So that the same file can be opened again.
  attempt("source-message", async () => {
    await parse(await read(file), byId("by-line").checked);
    look({ draft: null, order: "confidence", place: leastConfident() });
  });
};

function note() {
  if (view.draft !== null && view.draft.trim() !== work.text.trim()) {
    return "Not parsed yet: the page still shows and downloads the earlier text.";
  }
  if (told !== work || !loss) return "";
  return `This text lacks ${counted(loss, "sentence")} that you had worked on. Undo goes back.`;
}

let byLine;
onChange(() => {
  const text = view.draft ?? work.text;
  if (text !== drawn) box.value = drawn = text;
  if (work.by_line !== byLine) byId("by-line").checked = byLine = work.by_line;
  byId("source-note").textContent = note();
});
