// Small labelled controls. Those that hold a value return {element, set, ...}.

import { fill, h, uniqueId } from "./dom.js";

export function button(label, onclick, props = {}) {
  return h("button", { type: "button", class: "vb-button", onclick, ...props }, label);
}

export const textButton = (label, onclick, props = {}) =>
  button(label, onclick, { class: "vb-text-button", ...props });

/** Checkboxes, or radio buttons with `single`. An option is a value or [value, label]. */
export function chips(label, options, onChange, { single = false, extras = [] } = {}) {
  const id = uniqueId();
  const list = h("span", { class: "vb-chip-list" });
  let inputs = [];
  let drawn;
  const chosen = () => inputs.filter((input) => input.checked).map((input) => input.value);
  const get = () => (single ? chosen()[0] : chosen());
  function setOptions(wanted) {
    if (drawn === JSON.stringify(wanted)) return;
    drawn = JSON.stringify(wanted);
    const pairs = wanted.map(valueAndLabel);
    const focused = list.contains(document.activeElement) && document.activeElement.value;
    inputs = pairs.map(([value]) => h("input", { type: single ? "radio" : "checkbox", name: id, value }));
    fill(
      list,
      inputs.map((input, index) => h("label", { class: "vb-chip" }, input, h("span", {}, pairs[index][1]))),
    );
    inputs.find((input) => input.value === focused)?.focus();
  }
  setOptions(options);
  list.addEventListener("change", () => onChange(get()));
  return {
    element: h(
      "div",
      { class: "vb-chips", role: "group", "aria-labelledby": id },
      h("span", { class: "vb-label", id }, label),
      extras,
      list,
    ),
    setOptions,
    get,
    set(values) {
      const wanted = new Set([values].flat());
      for (const input of inputs) input.checked = wanted.has(input.value);
    },
  };
}

/** A text field, with room beside it for a message. More than one of `rows` makes it a text area. */
export function field(label, onInput, { rows = 1, ...props } = {}) {
  const id = uniqueId();
  const shared = {
    id,
    "aria-describedby": `${id}-message`,
    spellcheck: "false",
    autocomplete: "off",
    ...props,
  };
  const input = rows > 1 ? h("textarea", { rows, ...shared }) : h("input", { type: "text", ...shared });
  const message = h("span", { class: "vb-field-message", id: `${id}-message`, role: "status" });
  input.addEventListener("input", () => onInput(input.value));
  return {
    element: h(
      "div",
      { class: "vb-field" },
      h("label", { class: "vb-label", for: id }, label),
      input,
      message,
    ),
    input,
    get: () => input.value,
    set(value) {
      // Assigning an equal value would move the caret.
      if (input.value !== String(value ?? "")) input.value = value ?? "";
    },
    complain(text) {
      message.textContent = text ?? "";
      input.setAttribute("aria-invalid", Boolean(text));
    },
  };
}

export function select(label, options, onChange) {
  const id = uniqueId();
  const input = h("select", { id, onchange: () => onChange(input.value) });
  const setOptions = (wanted) =>
    fill(
      input,
      wanted.map(valueAndLabel).map(([value, text]) => h("option", { value }, text)),
    );
  setOptions(options);
  return {
    element: h("div", { class: "vb-field" }, h("label", { class: "vb-label", for: id }, label), input),
    setOptions,
    get: () => input.value,
    set: (value) => (input.value = value),
  };
}

/** A row of tabs above `panel`, which the caller fills. Arrow keys move between them. */
export function tabStrip(label, panel, onSelect) {
  const element = h("div", { class: "vb-tabs", role: "tablist", "aria-label": label });
  panel.setAttribute("role", "tabpanel");
  panel.id ||= uniqueId();
  let drawn;
  element.addEventListener("keydown", (event) => {
    const tabs = [...element.children];
    const at = tabs.indexOf(event.target);
    const next = { ArrowRight: (at + 1) % tabs.length, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    tabs.at(next).focus();
    tabs.at(next).click();
  });
  function set(options, selected) {
    if (drawn !== JSON.stringify(options)) {
      drawn = JSON.stringify(options);
      const tab = ([value, text]) =>
        h(
          "button",
          {
            type: "button",
            role: "tab",
            id: uniqueId(),
            value,
            "aria-controls": panel.id,
            onclick: () => onSelect(value),
          },
          text,
        );
      fill(element, options.map(valueAndLabel).map(tab));
    }
    for (const tab of element.children) {
      tab.setAttribute("aria-selected", tab.value === selected);
      tab.tabIndex = tab.value === selected ? 0 : -1;
      if (tab.value === selected) panel.setAttribute("aria-labelledby", tab.id);
    }
  }
  return { element, set };
}

/** `tone` is "info", "warning" or "error". */
export const notice = (tone, ...children) => h("div", { class: `vb-notice vb-${tone}` }, children);

/** The error and the notices of a reply. */
export const replyNotices = (reply) => [
  reply.error && notice("error", reply.error),
  (reply.notices ?? []).map((text) => notice("warning", text)),
];

export const fold = (summary, ...children) =>
  h("details", { class: "vb-fold" }, h("summary", {}, summary), children);

const valueAndLabel = (option) => (Array.isArray(option) ? option : [option, option]);
