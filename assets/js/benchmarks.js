import { chips, field, fold, select, tabStrip, textButton } from "./controls.js";
import { assetAddress, fill, h, prose } from "./dom.js";
import { columnChooser, filterPanel, modelFilters } from "./filters.js";
import { lazyCharts, ranking } from "./ranking.js";
import { follow, setView } from "./store.js";

const NOT_SHOWN_HERE = ["compare", "benchmarks"];
const HALLUSION_PICTURE =
  "Two lines with arrowheads, twice. In the familiar illusion they are equally long. In its edited twin they are not, but a model that answers from memory still says so.";

export function draw() {
  const panel = h("div", { class: "vb-stack" });
  const tabs = tabStrip("Benchmarks", panel, (benchmark) =>
    setView({ benchmark, fields: null, sort: null, order: null }),
  );
  const note = h("div", { class: "vb-note" });
  const fields = fieldChooser();
  let noted;
  const table = ranking("benchmark", (result) => {
    tabs.set(result.benchmarks, result.benchmark);
    fields.show(result);
    if (noted !== result.benchmark) fill(note, drawNote(result));
    noted = result.benchmark;
  });
  follow("benchmarks", table.refresh, { ignoring: NOT_SHOWN_HERE });

  const top = select("Models in the chart", ["10", "15", "30", "50"], () =>
    charts.dispatchEvent(new Event("stale")),
  );
  top.set("15");
  const charts = lazyCharts("benchmarks", () => ({ table: "benchmark", top: Number(top.get()) }), [
    ...NOT_SHOWN_HERE,
    "fields",
  ]);
  fill(
    panel,
    note,
    filterPanel(modelFilters(), columnChooser()),
    fields.element,
    table.element,
    h("div", { class: "vb-inline" }, top.element),
    charts,
  );
  return [tabs.element, panel];
}

/** The first paragraph, with the rest folded away. */
function drawNote({ benchmark, note }) {
  const rest = prose(note);
  const lead = h("div", { class: "vb-prose" }, rest.firstElementChild);
  const illustrated = benchmark === "HallusionBench";
  if (illustrated) lead.append(rest.firstElementChild);
  return [
    h("div", { class: "vb-stack" }, lead, rest.firstElementChild && fold(`More about ${benchmark}`, rest)),
    illustrated &&
      h(
        "figure",
        {},
        h("img", { src: assetAddress("hallusion.svg"), alt: HALLUSION_PICTURE, width: 300, height: 130 }),
        h("figcaption", {}, "Our own illustration, not a benchmark item."),
      ),
  ];
}

function fieldChooser() {
  let all = [];
  let shown = [];
  const matching = () => all.filter((name) => name.toLowerCase().includes(finder.get().trim().toLowerCase()));
  const list = chips("Sub-scores", [], (ticked) => {
    const offered = new Set(matching());
    choose([...shown.filter((name) => !offered.has(name)), ...ticked]);
  });
  const finder = field("Find a sub-score", drawList, { type: "search" });
  const title = h("span");

  function choose(fields) {
    shown = fields;
    setView({ fields });
  }

  function drawList() {
    list.setOptions(matching());
    list.set(shown);
    finder.complain(matching().length ? "" : "No sub-score has that in its name.");
  }

  const presets = [
    textButton("Default", () => setView({ fields: null })),
    textButton("All listed", () => choose([...new Set([...shown, ...matching()])])),
    textButton("None", () => choose([])),
  ];
  return {
    element: fold(
      title,
      h(
        "div",
        { class: "vb-stack" },
        h("div", { class: "vb-row vb-inline" }, finder.element, presets),
        h("div", { class: "vb-scroll" }, list.element),
      ),
    ),
    show({ fields, shownFields }) {
      if (String(fields) !== String(all)) finder.set("");
      [all, shown] = [fields, shownFields];
      title.textContent = `Sub-scores: ${shown.length} of ${all.length} shown`;
      drawList();
    },
  };
}
