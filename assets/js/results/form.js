// The form in which a model is typed in or edited.

import { button, field, fold, notice, select } from "../controls.js";
import { fill, h } from "../dom.js";
import { constants } from "../store.js";

const FACTS = [
  ["Method", "Name", ""],
  ["Parameters", "Size", "7B"],
  ["Org", "Organisation", ""],
  ["Language Model", "Language model", ""],
  ["Vision Model", "Vision model", ""],
  ["Link", "Link", "https://"],
];
const TYPES = [
  ["", "not stated"],
  ["Yes", "open source"],
  ["No", "API"],
];
const SCALES = { OCRBench: "0–1000", MME: "0–2800" };

/** `submit(values)` resolves to an error's text, or to nothing if the model was taken. */
export function modelForm(submit) {
  const ignore = () => {};
  const facts = {
    ...Object.fromEntries(
      FACTS.map(([key, label, placeholder]) => [
        key,
        field(label, ignore, { placeholder, maxlength: key === "Link" ? 2000 : 200 }),
      ]),
    ),
    OpenSource: select("Type", TYPES, ignore),
  };
  const scores = Object.fromEntries(
    constants.benchmarks.map((name) => [
      name,
      field(name, ignore, { inputmode: "decimal", placeholder: SCALES[name] ?? "0–100" }),
    ]),
  );
  const usual = constants.defaultView.benchmarks;
  const others = constants.benchmarks.filter((name) => !usual.includes(name));
  const grid = (controls) =>
    h(
      "div",
      { class: "vb-form-grid" },
      controls.map((control) => control.element),
    );
  const valuesOf = (controls) =>
    Object.fromEntries(Object.entries(controls).map(([key, control]) => [key, control.get()]));
  const problem = h("div", { class: "vb-stack", role: "alert" });
  const save = h("button", { type: "submit", class: "vb-button vb-primary" });
  const cancel = button("Cancel", () => load());
  let editing;

  function load(model) {
    editing = model?.key;
    for (const [key, control] of Object.entries(facts)) control.set(model?.facts[key] ?? "");
    for (const [name, control] of Object.entries(scores)) control.set(model?.scores[name] ?? "");
    save.textContent = model ? "Save changes" : "Add to the board";
    cancel.hidden = !model;
    fill(problem);
  }

  async function onsubmit(event) {
    event.preventDefault();
    const error = await submit({ facts: valuesOf(facts), scores: valuesOf(scores), editing });
    if (error) fill(problem, notice("error", error));
    else load();
  }

  load();
  const element = h(
    "form",
    { class: "vb-card vb-stack", onsubmit, "aria-label": "Type in a model" },
    h("h2", {}, "Or type the scores in"),
    grid(Object.values(facts)),
    grid(usual.map((name) => scores[name])),
    fold("More benchmarks", grid(others.map((name) => scores[name]))),
    problem,
    h(
      "div",
      { class: "vb-row" },
      save,
      cancel,
      h("span", { class: "vb-quiet" }, "A name and one score are enough. A blank stays missing."),
    ),
  );
  return {
    element,
    edit(model) {
      load(model);
      facts.Parameters.input.focus();
    },
  };
}
