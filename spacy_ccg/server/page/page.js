"use strict";

const byId = (id) => document.getElementById(id);
const ENDINGS = { svg: "svg", html: "html", latex: "tex", json: "jsonl", conllu: "conllu" };

// The constraints on the text that is shown, and the number of the latest request for it.
let shown = { text: "", constraints: [] };
let latest = 0;

function element(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

async function reportingErrors(work) {
  byId("error").hidden = true;
  try {
    await work();
  } catch (error) {
    Object.assign(byId("error"), { hidden: false, textContent: error.message });
    byId("error").scrollIntoView({ block: "nearest" });
  }
}

function question() {
  const text = byId("text").value;
  const constraints = text === shown.text ? shown.constraints : [];
  return { text, constraints, nbest: Number(byId("nbest").value) };
}

function parse(asked) {
  const number = ++latest;
  byId("sentences").ariaBusy = "true";
  return reportingErrors(async () => {
    try {
      const sentences = await post("show", asked);
      if (number !== latest) return;
      shown = asked;
      byId("sentences").replaceChildren(...sentences.map(drawSentence));
    } finally {
      if (number === latest) byId("sentences").ariaBusy = "false";
    }
  });
}

function drawSentence({ words, analyses }, sentence) {
  const section = byId("sentence").content.firstElementChild.cloneNode(true);
  const part = (name) => section.querySelector(name);
  offerConstraints(part, words, sentence);

  let rank = 0;
  function step(by) {
    rank += by;
    const analysis = analyses[rank];
    part(".rank").textContent = `${rank + 1} of ${analyses.length}`;
    part(".previous").disabled = rank === 0;
    part(".next").disabled = rank === analyses.length - 1;
    part(".reason").textContent = analysis.reason ? `Fragments: ${analysis.reason}` : "";
    // The server has escaped the words in these two.
    part(".derivation").innerHTML = analysis.derivation;
    part(".drs").innerHTML = analysis.drs;
    part("tbody").replaceChildren();
    for (const cells of analysis.dependencies) {
      part("tbody").insertRow().append(...cells.map((cell) => element("td", cell)));
    }
  }
  part(".previous").onclick = () => step(-1);
  part(".next").onclick = () => step(1);
  step(0);
  return section;
}

function offerConstraints(part, words, sentence) {
  const buttons = words.map((word) => element("button", word));
  let anchor = null;
  let span = null;
  buttons.forEach((button, place) => {
    button.onclick = () => {
      const from = anchor ?? place;
      span = { sentence, start: Math.min(from, place), end: Math.max(from, place) + 1 };
      anchor = anchor === null ? place : null;
      buttons.forEach((each, at) => (each.ariaPressed = at >= span.start && at < span.end));
      part(".hint").hidden = true;
      part(".category").hidden = part(".again").hidden = false;
    };
  });
  part(".words").append(...buttons);

  const without = (gone) =>
    shown.constraints.filter((c) => ["sentence", "start", "end"].some((k) => c[k] !== gone[k]));
  part(".constrain").onsubmit = (event) => {
    event.preventDefault();
    const added = { ...span, category: part(".category").value.trim() };
    parse({ ...shown, constraints: [...without(span), added] });
  };
  for (const constraint of shown.constraints.filter((c) => c.sentence === sentence)) {
    const phrase = words.slice(constraint.start, constraint.end).join(" ");
    const chip = element("button", `${phrase}: ${constraint.category || "any"} ×`);
    Object.assign(chip, { type: "button", title: "Remove this constraint" });
    chip.onclick = () => parse({ ...shown, constraints: without(constraint) });
    part(".constraints").append(chip);
  }
}

async function download() {
  const format = byId("format").value;
  const { output } = await post("parse", { ...question(), format });
  const ending = ENDINGS[format] ?? (format.endsWith("xml") ? "xml" : `${format}.txt`);
  const href = URL.createObjectURL(new Blob([output], { type: "application/octet-stream" }));
  Object.assign(element("a", ""), { href, download: `ccg.${ending}` }).click();
  URL.revokeObjectURL(href);
}

byId("question").onsubmit = (event) => {
  event.preventDefault();
  parse(question());
};
byId("download").onclick = () => reportingErrors(download);
reportingErrors(async () => {
  const names = await (await fetch("formats")).json();
  byId("format").append(...names.map((name) => element("option", name)));
});
parse(question());
