// ScreenSpot instruction generation: an answer's words against the reference's.

import { chips, field } from "../controls.js";
import { fill, h } from "../dom.js";
import { answerPanel } from "./answer.js";

const CORPORA = [
  ["bundled", "Our bundled instructions"],
  ["pasted", "Paste your own"],
  ["pair", "This pair alone"],
];

/** `screen` is what screenspot.js shares between its two tasks. */
export function instruction(screen) {
  // A run's own CIDEr holds only for the texts that the run had.
  let ofRun = null;

  const corpus = chips("CIDEr's corpus", CORPORA, corpusChanged, { single: true });
  const pasted = field("Your instructions, one a line", corpusChanged, { rows: 4 });
  const exact = h("p", { class: "vb-play-exact-match" });
  const words = h("dl", { class: "vb-play-words" });
  corpus.set("bundled");
  pasted.element.hidden = true;

  const shared = () => ({ corpus: corpus.get(), corpusText: corpus.get() === "pasted" ? pasted.get() : "" });
  const panel = answerPanel({
    callName: "playground_instruction",
    label: "The model's answer",
    fields: { instruction: screen.instruction, corpusText: pasted },
    tally: screen.tally,
    values: screen.values,
    shared: () => ({ ...shared(), ...(ofRun?.reference === screen.instruction.get() && ofRun.scores) }),
    onEdit: () => (ofRun = null),
    onResult(result) {
      if (screen.task() === "instruction") screen.showPrompt(result?.prompt);
      exact.textContent = result?.exact ?? "";
      fill(words, result && drawWords(result));
    },
  });

  function corpusChanged() {
    pasted.element.hidden = corpus.get() !== "pasted";
    panel.refresh();
    screen.tally.refresh();
  }

  return {
    panel,
    shared,
    intro: "The model is shown a red box and writes an instruction for it, which is scored by shared words.",
    instructionLabel: "Reference instruction",
    elements: [panel.elements, words, corpus.element, pasted.element, exact],
    open({ answer, cider, tolerantCider }) {
      panel.setAnswer(answer ?? "");
      ofRun = { reference: screen.instruction.get(), scores: { cider, tolerantCider } };
      panel.refresh();
    },
    leaveRun: () => (ofRun = null),
  };
}

function drawWords({ referenceTokens, matches }) {
  const line = (title, items) => [h("dt", {}, title), h("dd", {}, items.length ? items : "none")];
  const tokens = (listed) => listed.map(([token, shared]) => [h(shared ? "mark" : "span", {}, token), " "]);
  const grams = ([order, listed]) => [
    h("small", {}, `${order}-grams`),
    tokens(listed.map((gram) => [gram, true])),
  ];
  return [
    line("Reference tokens", tokens(referenceTokens)),
    Object.entries(matches).map(([name, match]) => [
      line(`${name} tokens`, tokens(match.tokens)),
      line("Matching", match.ngrams.map(grams)),
    ]),
  ];
}
