// The answer's field, example answers to try, and the verdict, which follows every keystroke.

import { button, field, notice } from "../controls.js";
import { fill, h } from "../dom.js";
import { call, latest } from "../server.js";
import { showFault } from "./layout.js";
import { drawVerdict, spokenVerdict } from "./verdict.js";

/**
 * Options: `callName`; `label`; `values()`, the question; `fields`, where faults go, by name; `tally`;
 * `shared()`, values that a tally's answers have in common; `onResult(result or null)`; `onEdit()`; and
 * `extra`, one more button among the example answers.
 */
export function answerPanel({ callName, label, values, fields, tally, shared, onResult, onEdit, extra }) {
  // The example answer in the field, by name, or null for the visitor's own. "" stands for the first.
  let following = "";
  let wanted = null;
  let suggestions = [];

  const answer = field(label, (text) => setAnswer(text), { rows: 2 });
  const tries = h("span", { class: "vb-chip-list" });
  const verdict = h("div", { class: "vb-stack vb-play-verdict" });
  const spoken = h("p", { class: "vb-unseen", role: "status" });
  const added = h("span", { class: "vb-quiet", role: "status" });
  const add = button("Add to tally", async () => {
    const { count, error } = await tally.add({ ...values(), answer: answer.get() });
    const outcome = error ?? `Added. The tally below has ${count} ${count === 1 ? "answer" : "answers"}.`;
    added.className = error ? "vb-field-message" : "vb-quiet";
    added.textContent = outcome;
  });

  const refresh = latest(
    () => call(callName, { ...values(), ...shared?.(), answer: answer.get(), suggestion: wanted }),
    (reply) => {
      const fault = showFault(reply, { ...fields, answer });
      add.disabled = Boolean(fault);
      added.textContent = "";
      const result = fault ? null : reply.result;
      if (result) takeSuggestions(result);
      spoken.textContent = result ? spokenVerdict(result) : "";
      if (result) fill(verdict, drawVerdict(result));
      else if (fault.placed)
        fill(verdict, notice("info", "No verdict yet: see the message beside the field."));
      else fill(verdict, notice("error", fault.message));
      onResult?.(result);
    },
  );

  function takeSuggestions(result) {
    const names = (pairs) => String(pairs.map(([name]) => name));
    // Buttons are kept while their names last, so that focus stays where it is.
    if (names(result.suggestions) !== names(suggestions)) {
      fill(
        tries,
        result.suggestions.map(([name]) => button(name, () => suggest(name), { class: "vb-play-try" })),
      );
    }
    suggestions = result.suggestions;
    if (wanted !== null && "answer" in result) answer.set(result.answer);
    wanted = null;
    suggestions.forEach(([, text], at) => {
      tries.children[at].title = text;
      tries.children[at].setAttribute("aria-pressed", text === answer.get());
    });
  }

  function setAnswer(text) {
    answer.set(text);
    following = wanted = null;
    onEdit?.();
    refresh();
  }

  function suggest(name = "") {
    following = wanted = name;
    onEdit?.();
    refresh();
  }

  return {
    elements: [
      answer.element,
      h(
        "div",
        { class: "vb-chips", role: "group", "aria-label": "Example answers" },
        h("span", { class: "vb-label" }, "Try"),
        tries,
        extra,
      ),
      verdict,
      spoken,
    ],
    adder: h("div", { class: "vb-row" }, add, added),
    refresh,
    setAnswer,
    suggest,
    /** An example answer is made anew for the new question. A typed one stays. */
    questionChanged() {
      wanted = following;
      refresh();
    },
  };
}
