// Pieces of layout that the four tabs share.

import { h } from "../dom.js";

export const stack = (...children) => h("div", { class: "vb-stack" }, children);

export const row = (...children) => h("div", { class: "vb-row vb-inline" }, children);

/** Fields side by side, each under its label. */
export const fieldRow = (...children) => h("div", { class: "vb-play-fields" }, children);

/** The question stands left of the answer, with `aside` under it. In one column, `aside` follows the answer. */
export const tabLayout = ({ intro, question, answer, aside, below }) =>
  h(
    "div",
    { class: "vb-stack vb-play" },
    intro,
    h("div", { class: "vb-play-columns" }, stack(question), stack(answer), stack(aside)),
    below,
  );

export const promptBlock = (label) =>
  h("pre", { class: "vb-code vb-play-prompt", tabindex: 0, role: "region", "aria-label": label });

/** A message beside something that isn't a text field. */
export function complaint() {
  const element = h("p", { class: "vb-field-message", role: "status" });
  return { element, complain: (text) => (element.textContent = text ?? "") };
}

/** Shows a reply's fault beside its field. Returns whatever went wrong, or nothing. */
export function showFault({ error, result }, fields) {
  const fault = result?.fault;
  for (const [name, field] of Object.entries(fields))
    field.complain(fault?.field === name ? fault.message : "");
  if (fault) return { message: fault.message, placed: fault.field in fields };
  return error && { message: error, placed: false };
}
