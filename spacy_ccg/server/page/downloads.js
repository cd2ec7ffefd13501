// Downloads. The server writes the derivations that it is sent, and parses nothing.

import { attempt, byId, element } from "./dom.js";
import { isWhole } from "./sentences.js";
import { ask, formatNames } from "./server.js";
import { onChange, settled, work } from "./work.js";

const ENDINGS = {
  auto: "auto",
  conllu: "conllu",
  html: "html",
  json: "jsonl",
  latex: "tex",
  svg: "svg",
};

const anyChecked = () => work.sentences.some((sentence) => sentence.is_checked);

/** The whole derivations: those that are checked, if any is. */
function treebank() {
  const onlyChecked = anyChecked();
  return work.sentences.filter(
    (sentence) => (sentence.is_checked || !onlyChecked) && isWhole(sentence),
  );
}

function download(name, format, choose) {
  attempt("download-message", async () => {
    await settled();
    const sentences = choose();
    if (!sentences.length) throw new Error("There is no whole derivation to download.");
    const output = await ask("write", { sentences, format });
    const ending = ENDINGS[format] ?? (format.endsWith("xml") ? "xml" : `${format}.txt`);
    const href = URL.createObjectURL(new Blob([output], { type: "application/octet-stream" }));
    element("a", { href, download: `${name}.${ending}` }).click();
    URL.revokeObjectURL(href);
  });
}

byId("download").onclick = () => download("ccg", byId("format").value, () => work.sentences);
byId("treebank").onclick = () => download("treebank", "auto", treebank);

attempt("download-message", async () => {
  byId("format").append(...(await formatNames()).map((name) => element("option", {}, name)));
});
onChange(() => {
  const size = `${treebank().length}${anyChecked() ? " checked" : ""}`;
  byId("treebank").textContent = `Download treebank (${size})`;
});
