// A link carries one sentence's state after its "#", which a browser sends to no server.

import { attempt, byId } from "./dom.js";
import { adopted, textOf } from "./sentences.js";
import { ask } from "./server.js";
import { change, current, onChange, VERSION } from "./work.js";

const LONGEST = 200_000;

const through = (bytes, stream) => new Response(new Blob([bytes]).stream().pipeThrough(stream));

async function pack(value) {
  const packed = through(JSON.stringify(value), new CompressionStream("deflate"));
  const letters = Array.from(new Uint8Array(await packed.arrayBuffer()), (byte) =>
    String.fromCharCode(byte),
  );
  return btoa(letters.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function unpack(text) {
  const letters = atob(text.slice(0, LONGEST).replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(letters, (letter) => letter.charCodeAt(0));
  return through(bytes, new DecompressionStream("deflate")).json();
}

export async function openLink() {
  let link;
  try {
    link = await unpack(location.hash.slice(1));
  } catch {
    throw new Error("This link is damaged, or was cut short.");
  }
  if (link.version > VERSION)
    throw new Error("This link is from a later spacy_ccg. Upgrade to open it.");
  // Anyone can write a link, so the server checks it first.
  const sentence = await ask("accept", link.sentence);
  const source = adopted({ ...sentence, constraints: [] });
  const sentences = [{ ...source, constraints: sentence.constraints, is_edited: true }];
  await change((work) => ({ ...work, text: textOf(sentence), sentences }));
}

byId("link").onclick = () =>
  attempt("readings-message", async () => {
    const { key, source, ...sentence } = current();
    const address = new URL(`#${await pack({ version: VERSION, sentence })}`, location);
    Object.assign(byId("address"), { hidden: false, value: address }).select();
    // Where the clipboard is not allowed, the selected address is there to copy.
    navigator.clipboard?.writeText(address).catch(() => {});
  });

let shown;
onChange(() => {
  if (current() !== shown) byId("address").hidden = true;
  shown = current();
});
addEventListener("hashchange", () => location.reload());
