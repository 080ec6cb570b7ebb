import { button, chips, replyNotices } from "./controls.js";
import { codeBlock, copyButton, download, showDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { call, latest } from "./server.js";

const FORMATS = {
  csv: { label: "CSV", extension: "csv", type: "text/csv" },
  md: { label: "Markdown", extension: "md", type: "text/markdown" },
  json: { label: "JSON", extension: "json", type: "application/json" },
  latex: { label: "LaTeX", extension: "tex", type: "application/x-tex" },
};
const PREVIEW_LENGTH = 20_000;

let lastFormat = "csv";

export function showExport(values) {
  const output = h("div", { class: "vb-stack" });
  const refresh = latest(() => call("export", { ...values, format: lastFormat }), show);
  const options = Object.entries(FORMATS).map(([name, { label }]) => [name, label]);
  const format = chips("Format", options, choose, { single: true });

  function choose(name) {
    lastFormat = name;
    format.set(name);
    output.inert = true;
    refresh();
  }

  function show(reply) {
    output.inert = false;
    if (reply.error) return fill(output, replyNotices(reply));
    const { text, name } = reply.result;
    const { label, extension, type } = FORMATS[lastFormat];
    const save = button(`Download ${label}`, () => download(`${name}.${extension}`, text, type), {
      class: "vb-button vb-primary",
    });
    const preview = text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}\n…` : text;
    fill(
      output,
      h(
        "div",
        { class: "vb-row" },
        save,
        copyButton(`Copy ${label}`, () => text),
      ),
      codeBlock(preview, "Preview"),
    );
  }

  showDialog(
    "Export the table",
    h("p", {}, "Every row that passes the filters, in the order shown."),
    format.element,
    output,
  );
  choose(lastFormat);
}
