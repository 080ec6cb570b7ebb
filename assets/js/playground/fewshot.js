// The Few-shot tab: which examples a sampler chooses, and the prompt that they make.

import { button, chips, field, fold, notice } from "../controls.js";
import { copyButton } from "../dialog.js";
import { fill, h } from "../dom.js";
import { dropZone } from "../files.js";
import { latest } from "../server.js";
import { dataTable } from "../table.js";
import { heldFile } from "./held.js";
import { complaint, fieldRow, promptBlock, row, stack, showFault, tabLayout } from "./layout.js";

const INTRO =
  "A few-shot prompt puts solved examples before the test item. Which ones, and in what order, depends on the sampler and its seed, and can move a model's score.";
const SOURCES = [
  ["bundled", "Bundled"],
  ["pasted", "Paste"],
  ["uploaded", "Upload"],
];
const PASTE_HINT = "question,answer\nHow many legs has a spider?,8\nWhat colour is grass?,green";
// Settings that show something about the bundled pool in one click.
const TRIES = {
  "Random shots": { sampler: "default", shots: 3, index: 0 },
  "Look-alike shots": { sampler: "similarity", shots: 3, index: 0 },
  "One of each topic": { sampler: "balanced", shots: 4, index: 0, label: "topic" },
  "Zero shots": { sampler: "default", shots: 0, index: 0 },
  "Test item twice in the pool": { sampler: "similarity", shots: 3, index: 4 },
};

export function fewshot(choices) {
  const file = heldFile("playground_pool", choices);
  const send = latest(() => file.ask("playground_fewshot", values), show);

  const source = chips("Pool", SOURCES, refresh, { single: true });
  const sampler = chips("Sampler", choices.samplers, refresh, { single: true });
  const whole = { inputmode: "numeric" };
  const fields = {
    pool: field("A table with question and answer columns", refresh, { rows: 6, placeholder: PASTE_HINT }),
    shots: field("Shots (k)", refresh, whole),
    index: field("Test item (from 0)", refresh, whole),
    seed: field("Seed", refresh, whole),
    examples: field("Examples, by item number", refresh),
    label: field("Column to balance", refresh, { placeholder: "answer" }),
    targetDelimiter: field("Target delimiter", refresh),
    fewshotDelimiter: field("Few-shot delimiter", refresh),
  };
  const fileMessage = complaint();
  const fileName = h("p", { class: "vb-quiet" });
  const hint = `CSV, TSV, XLSX, JSON or JSON Lines, up to ${choices.uploads.playground_pool.limit}`;
  const uploader = stack(dropZone("Drop a pool", hint, receive), fileName, fileMessage.element);
  const bundledNote = h(
    "p",
    { class: "vb-quiet" },
    "These questions are our own illustrations, not benchmark items.",
  );
  const notes = stack();
  const prompt = promptBlock("The few-shot prompt");
  const chosen = dataTable({ label: "The chosen examples" });
  const pool = dataTable({ label: "The pool" });
  const poolTitle = h("span");
  const poolFold = fold(poolTitle, pool.element);
  const outcome = stack(
    h("h2", {}, "The chosen examples"),
    chosen.element,
    row(
      h("h2", {}, "The exact prompt"),
      copyButton("Copy prompt", () => prompt.textContent),
    ),
    prompt,
  );
  let refusal = "";

  function values(token) {
    const typed = Object.entries(fields).map(([name, each]) => [name, each.element.hidden ? "" : each.get()]);
    return { ...Object.fromEntries(typed), source: source.get(), sampler: sampler.get(), token };
  }

  function refresh() {
    fields.pool.element.hidden = source.get() !== "pasted";
    uploader.hidden = source.get() !== "uploaded";
    bundledNote.hidden = source.get() !== "bundled";
    fields.examples.element.hidden = sampler.get() !== "manual";
    fields.label.element.hidden = sampler.get() !== "balanced";
    send();
  }

  async function receive([{ file: given }]) {
    const reply = await file.send(given);
    if (!reply) return;
    refusal = reply.error ?? "";
    if (reply.result) fileName.textContent = `Using ${given.name}.`;
    refresh();
  }

  function show(reply) {
    const beside = { complain: (text) => fileMessage.complain(refusal || text) };
    const fault = showFault(reply, { ...fields, ...(source.get() === "uploaded" && { pool: beside }) });
    outcome.hidden = Boolean(fault);
    if (reply.result?.fault?.field === "pool") poolFold.hidden = true;
    if (fault?.placed) return fill(notes, notice("info", "No prompt yet: see the message beside the field."));
    if (fault) return fill(notes, notice("error", fault.message));
    const { result } = reply;
    fill(
      notes,
      result.notes.map((text) => notice("info", text)),
      result.warnings.map((text) => notice("warning", text)),
    );
    prompt.textContent = result.prompt;
    chosen.show(result.chosen);
    pool.show(result.pool);
    poolTitle.textContent = result.poolTitle;
    poolFold.hidden = false;
  }

  function apply(settings) {
    source.set("bundled");
    sampler.set(settings.sampler);
    for (const [name, value] of Object.entries(settings)) fields[name]?.set(value);
    refresh();
  }

  const tries = Object.entries(TRIES).map(([name, settings]) =>
    button(name, () => apply(settings), { class: "vb-play-try" }),
  );
  poolFold.open = true;
  outcome.hidden = true;
  return {
    element: tabLayout({
      intro: h("p", {}, INTRO),
      question: [
        row(source.element, bundledNote),
        fields.pool.element,
        uploader,
        sampler.element,
        fieldRow(["shots", "index", "seed", "examples", "label"].map((name) => fields[name].element)),
        fieldRow(fields.targetDelimiter.element, fields.fewshotDelimiter.element),
        h("p", { class: "vb-quiet" }, "In a delimiter, \\n is a new line, \\t a tab and \\s a space."),
        h("div", { class: "vb-chips" }, h("span", { class: "vb-label" }, "Try"), tries),
      ],
      answer: [notes, outcome],
      aside: poolFold,
    }),
    start: () =>
      apply({
        ...TRIES["Random shots"],
        seed: choices.seed,
        examples: "2, 5, 11",
        targetDelimiter: "\\s",
        fewshotDelimiter: "\\n\\n",
      }),
  };
}
