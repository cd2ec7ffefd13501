// Whether a hypothesis follows from the chosen derivations, and why.

import { attempt, button, byId, element, span } from "./dom.js";
import { textOf } from "./sentences.js";
import { ask, plainly } from "./server.js";
import { onChange, work } from "./work.js";

const VERDICTS = { yes: ["Yes", "good"], no: ["No", "bad"], unknown: ["Unknown", ""] };

// The work that the answer is about. The answer goes when that or the question changes.
let asked = null;

function forget() {
  asked = null;
  byId("answer").replaceChildren();
}

function listed(title, items) {
  const list = element("ul", {}, ...items.map((item) => element("li", {}, item)));
  return items.length ? [element("p", { className: "hint" }, title), list] : [];
}

function draw({ verdict, reason, premises, axioms, suggestion }, sentences, assumed) {
  const [name, tone] = VERDICTS[verdict];
  const assume = () => prove([...assumed, suggestion]);
  byId("answer").replaceChildren(
    element("p", {}, span(`badge ${tone}`, name), " ", plainly(reason)),
    ...listed(
      "Sentences used",
      premises.map((place) => `${place + 1}. ${textOf(sentences[place])}`),
    ),
    ...listed("Knowledge used", axioms),
    ...(suggestion ? [button({ onclick: assume }, `Assume that ${suggestion}`)] : []),
  );
}

function prove(axioms) {
  if (byId("answer").contains(document.activeElement)) byId("hypothesis").focus();
  forget();
  const question = (asked = { sentences: work.sentences });
  attempt("entailment-message", async () => {
    const answer = await ask("entails", {
      derivations: question.sentences.map((sentence) => sentence.derivation),
      hypothesis: byId("hypothesis").value.toWellFormed(),
      same_situation: byId("same-situation").checked,
      axioms,
    });
    if (asked === question) draw(answer, question.sentences, axioms);
  });
}

byId("entailment").oninput = forget;
byId("entailment").onsubmit = (event) => {
  event.preventDefault();
  prove([]);
};

onChange(() => asked && asked.sentences !== work.sentences && forget());
