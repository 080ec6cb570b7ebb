// A ranked table of models with its summary and tools, for the Leaderboard and Benchmarks tabs.

import { button, notice, replyNotices, textButton } from "./controls.js";
import { showDialog } from "./dialog.js";
import { externalLink, fill, h, prose } from "./dom.js";
import { resetFilters } from "./filters.js";
import { boardValues, call, latest } from "./server.js";
import { constants, setView, state, subscribe } from "./store.js";
import { dataTable } from "./table.js";

/** `kind` is "leaderboard" or "benchmark". `onResult` gets each reply's result before it is drawn. */
export function ranking(kind, onResult = () => {}) {
  const values = (more) => ({ ...boardValues(), table: kind, ...more });
  // The model that "Show on the board" asked for.
  let reveal = null;
  const summary = h("span", { role: "status" });
  const messages = h("div", { class: "vb-stack", role: "status" });
  const compare = button("", () => setView({ tab: "compare" }), { class: "vb-button vb-primary" });
  const table = dataTable({
    label: kind === "benchmark" ? "Benchmark results" : "Leaderboard",
    rowHeader: 1,
    drawName,
    onSort,
    onMore,
  });
  let shownValues;

  async function onMore(start) {
    const [asked, digest] = [shownValues, state.feed.digest];
    const reply = await call("rows", { ...asked, start });
    // Rows of another View or a newer feed must not join these.
    if (asked !== shownValues || digest !== state.feed.digest) return;
    if (reply.error) fill(messages, replyNotices(reply));
    else table.append(arranged(reply.result).rows);
  }

  function show(reply) {
    const result = reply.result;
    const advice =
      result?.advice &&
      notice("info", result.advice, !result.total && textButton("Reset the filters", resetFilters));
    fill(
      messages,
      replyNotices(reply),
      advice,
      result?.lacking.map(offerToRank),
      result?.hidden.map(offerToEdit),
    );
    if (!result) return;
    forgetModels(result.gone);
    shownValues = values();
    onResult(result);
    summary.textContent = result.summary;
    table.show(arranged(result), { whole: Boolean(reveal) });
    table.element.hidden = !result.total;
    if (reveal) scrollToModel(table, reveal);
    reveal = null;
  }

  function showPins() {
    const pinned = state.view.compare;
    compare.textContent = `Compare ${pinned.length}`;
    compare.hidden = !pinned.length;
    for (const box of table.body.querySelectorAll("input")) setPin(box);
  }

  table.body.addEventListener("click", async ({ target }) => {
    if (target.matches("input")) {
      const others = state.view.compare.filter((name) => name !== target.value);
      setView({ compare: target.checked ? [...others, target.value] : others });
    } else if (target.matches("button")) {
      (await dialogs())?.showDetails(values({ model: target.value }));
    }
  });
  subscribe((changed) => changed.has("compare") && showPins());
  showPins();

  const refresh = latest(() => call("rows", values({ reveal })), show);
  const method = textButton("How ranks work", () => showDialog("How ranks work", prose(constants.method)));
  const exporter = button("Export", async () => (await dialogs())?.showExport(values()));
  const toCharts = button("Charts", () =>
    toolbar.closest(".vb").querySelector(".vb-charts").scrollIntoView({ behavior: "smooth" }),
  );
  const toolbar = h(
    "div",
    { class: "vb-toolbar" },
    h("p", {}, summary, " ", method),
    h("div", { class: "vb-row" }, compare, toCharts, exporter),
  );
  const legend = h(
    "p",
    { class: "vb-quiet" },
    "(2–6) is a rank range and ± a 95% margin. ◆ marks the size frontier, which leaves out unknown sizes. Select a name for its details, or tick two to six models to compare them.",
  );
  return {
    element: h("div", { class: "vb-stack vb-ranking" }, toolbar, messages, table.element, legend),
    show,
    refresh,
    reveal(name) {
      reveal = name;
      refresh();
    },
  };
}

/** Their code isn't needed for the first screen. */
export async function dialogs() {
  try {
    return Object.assign({}, ...(await Promise.all([import("./details.js"), import("./export.js")])));
  } catch {
    showDialog("Not loaded", notice("error", "Check that the server is running, and reload the page."));
    return null;
  }
}

export function forgetModels(names) {
  setView({ compare: state.view.compare.filter((name) => !names.includes(name)) });
}

/** The charts of a table. Plotly is fetched only when they are about to be seen. */
export function lazyCharts(tab, values, ignoring) {
  const element = h("div", { class: "vb-charts" });
  new IntersectionObserver(
    async ([seen], observer) => {
      if (!seen.isIntersecting) return;
      observer.disconnect();
      (await import("./charts.js")).followCharts(element, tab, values, ignoring);
    },
    { threshold: 0.2 },
  ).observe(element);
  return element;
}

export function offerToRank({ model, lacks, has }) {
  const rank = () => {
    setView({ benchmarks: has });
    showOnBoard(model);
  };
  return notice(
    "info",
    `${model} has no average, because it lacks ${lacks.join(", ")}.`,
    has.length && textButton(`Rank on the ${has.length} that it has`, rank),
  );
}

function offerToEdit(sentence) {
  return notice(
    "info",
    sentence,
    textButton("Edit it", () => setView({ tab: "results", part: "models" })),
  );
}

export function showOnBoard(name) {
  setView({ tab: "leaderboard" });
  document.dispatchEvent(new CustomEvent("vlmboard-reveal", { detail: name }));
}

// Read once, so that rows which come later line up with those already drawn.
const ON_PHONE = matchMedia("(max-width: 700px)").matches;

/** On a phone the facts go after the scores, or no score would be in view beside the name. */
function arranged(result) {
  if (!ON_PHONE) return result;
  const firstScore = 2 + result.factCount;
  const move = (list) => [...list.slice(0, 2), ...list.slice(firstScore), ...list.slice(2, firstScore)];
  const rows = result.rows.map((row) => ({ ...row, cells: move(row.cells) }));
  return { ...result, columns: move(result.columns), rows };
}

function scrollToModel(table, name) {
  const opener = [...table.body.querySelectorAll("button")].find(({ value }) => value === name);
  if (!opener) return;
  table.element.scrollTop = opener.closest("tr").offsetTop - table.element.clientHeight / 3;
  opener.focus({ preventScroll: true });
}

function onSort(column) {
  const order = column.sorted ? { asc: "desc", desc: "asc" }[column.sorted] : column.firstOrder;
  setView(
    column.title === "Rank" && order === "asc" ? { sort: null, order: null } : { sort: column.title, order },
  );
}

function setPin(box) {
  box.checked = state.view.compare.includes(box.value);
  box.disabled = !box.checked && state.view.compare.length >= constants.maxCompared;
}

function drawName(row) {
  const pin = h("input", { type: "checkbox", value: row.model, "aria-label": `Compare ${row.model}` });
  setPin(pin);
  return h(
    "div",
    { class: "vb-model" },
    pin,
    h(
      "div",
      {},
      h("button", { type: "button", value: row.model, "aria-haspopup": "dialog" }, row.model),
      row.frontier &&
        h(
          "span",
          {
            class: "vb-frontier",
            role: "img",
            "aria-label": "on the size frontier",
            title: "Size frontier: no shown model of this size or smaller scores higher",
          },
          "◆",
        ),
      row.own && h("span", { class: "vb-badge" }, "self-reported"),
      externalLink(row.link, { "aria-label": `Website of ${row.model}` }, "↗"),
      row.lacks.length && h("small", { title: row.lacks.join(", ") }, `Lacks ${row.lacks.join(", ")}`),
    ),
  );
}
