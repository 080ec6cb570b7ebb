// The visitor's own models: adding them, and the list of those that are stored.

import { button, notice, replyNotices, textButton } from "../controls.js";
import { download } from "../dialog.js";
import { fill, h } from "../dom.js";
import { dropZone } from "../files.js";
import { resetFilters } from "../filters.js";
import { forgetModels, offerToRank, showOnBoard } from "../ranking.js";
import { boardValues, call, latest } from "../server.js";
import { follow, setEntries, setView, state } from "../store.js";
import { staticTable } from "../table.js";
import { modelForm } from "./form.js";
import { sendFiles } from "./sending.js";

const ACCEPTED =
  "A VLMEvalKit output folder (loose files or a zip), a feed-shaped JSON, or a table with a row per model and a column per benchmark.";
const PRIVACY = "They are stored in this browser and shown to you alone, marked self-reported.";
const UNSTORED =
  "This browser won't store your models, so they will be gone when the page closes. Save them as JSON.";

export function drawModels() {
  const outcome = h("div", { class: "vb-stack", role: "status" });
  const removal = h("div", { class: "vb-stack", role: "status" });
  const list = h("div", { class: "vb-stack" });
  const form = modelForm(async (values) => {
    const reply = await call("models.type", { ...values, entries: state.entries });
    if (reply.error) return reply.error;
    const [name] = reply.result.added;
    const renamed = state.view.compare.map((compared) => (compared === values.editing && name) || compared);
    setView({ compare: renamed });
    showOutcome(reply);
    return null;
  });

  async function importFiles(files) {
    showOutcome(await sendFiles(outcome, "models", files, { entries: state.entries }));
  }

  function showOutcome(reply) {
    if (reply.error) return fill(outcome, replyNotices(reply));
    const { files, doubts } = reply.result;
    fill(
      outcome,
      store(reply.result),
      doubts.map(ask),
      files.rows.length && staticTable("What was read from which file", files),
    );
  }

  function remove(model) {
    const { [model.key]: removed, ...others } = state.entries;
    forgetModels([model.name]);
    setEntries(others);
    const undo = () => {
      setEntries({ ...state.entries, [model.key]: removed });
      fill(removal);
    };
    fill(removal, notice("info", `Removed ${model.name}.`, textButton("Undo", undo)));
  }

  function drawModel(model) {
    const scores = Object.entries(model.scores).map(([name, score]) => `${name}\u00a0${score}`);
    const actions = [
      model.facts &&
        button("Show on the board", () => {
          resetFilters();
          showOnBoard(model.name);
        }),
      model.facts && button("Edit", () => form.edit(model), { "aria-label": `Edit ${model.name}` }),
      button("Remove", () => remove(model), { "aria-label": `Remove ${model.name}` }),
    ];
    return h(
      "div",
      { class: "vb-card vb-stack" },
      h("h3", {}, model.name),
      model.standing && h("p", {}, model.standing),
      model.offer && offerToRank(model.offer),
      h("p", { class: "vb-quiet" }, scores.join(" · ")),
      model.facts &&
        !(model.facts.Parameters && model.facts.OpenSource) &&
        h(
          "p",
          { class: "vb-quiet" },
          "Give its size and type under Edit, or the size chart and those filters will leave it out.",
        ),
      h("div", { class: "vb-row" }, actions),
    );
  }

  function showList(reply) {
    const { models = [], stamp: time } = reply.result ?? {};
    const save = () =>
      download(
        "my-models.json",
        JSON.stringify({ time, results: state.entries }, null, 1),
        "application/json",
      );
    const stored = Object.keys(state.entries).length;
    fill(
      list,
      h(
        "div",
        { class: "vb-toolbar" },
        h("h2", {}, "Your models"),
        h("p"),
        stored && button("Save as JSON", save),
      ),
      h("p", { class: "vb-quiet" }, stored ? PRIVACY : `None yet. ${PRIVACY}`),
      reply.error &&
        notice("error", reply.error, stored && textButton("Remove them all", () => setEntries({}))),
      removal,
      models.map(drawModel),
    );
  }

  follow(
    "results",
    latest(() => call("models.list", boardValues()), showList),
  );
  const adding = h(
    "div",
    { class: "vb-stack" },
    dropZone("Drop your results here", ACCEPTED, importFiles, { many: true }),
    outcome,
    form.element,
  );
  return h("div", { class: "vb-split" }, adding, list);
}

function store({ entries, added, warnings, doubts }) {
  const before = state.entries;
  const undo = textButton("Undo", () => {
    setEntries(before);
    fill(undo.parentNode, "Undone.");
  });
  const stored = !added.length || setEntries(entries);
  return [
    added.length
      ? notice("info", `On the board: ${added.join(", ")}.`, undo)
      : !doubts.length &&
        notice(
          "warning",
          "Nothing was added: no score was found. A file of answers goes under Score or compare whole runs.",
        ),
    !stored && notice("error", UNSTORED),
    warnings.map((text) => notice("warning", text)),
  ];
}

function ask({ message, rescaled, asWritten }) {
  const choose = (answer) => async () => {
    const reply = await call("models.merge", { entries: state.entries, results: answer.results });
    fill(question, reply.error ? replyNotices(reply) : store(reply.result));
  };
  const answers = [
    button(`Use ${rescaled.shown}`, choose(rescaled)),
    button(`Keep ${asWritten.shown}`, choose(asWritten)),
    button("Leave it out", () => question.remove()),
  ];
  const question = h(
    "div",
    { class: "vb-stack" },
    notice("warning", h("p", {}, message), h("div", { class: "vb-row" }, answers)),
  );
  return question;
}
