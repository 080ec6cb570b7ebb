// Two places for a run, and below them each one's report and their comparison.

import { button, field, fold, notice, replyNotices, select, tabStrip, textButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { dropZone } from "../files.js";
import { call } from "../server.js";
import { drawComparison, drawReports } from "./report.js";
import { sendFiles } from "./sending.js";

const ACCEPTED =
  "An lmms-eval sample log or results file, ScreenSpot harness output, or a table of answers and truths. For SALBench, VLMs Are Biased and ScreenSpot.";
const SECOND = "Optional: another run of the same task, to test whether the difference is real.";

export async function drawRuns() {
  const reply = await call("run.choices");
  if (reply.error) return h("div", {}, replyNotices(reply));
  const panel = h("div", { class: "vb-stack", hidden: true });
  const tabs = tabStrip("Reports", panel, choose);
  const results = {};
  const pages = {};

  function choose(name) {
    const options = ["Run A", "Run B", "Comparison"].filter((option) => pages[option]);
    const shown = pages[name] ? name : options[0];
    tabs.set(options, shown);
    tabs.element.hidden = options.length < 2;
    panel.hidden = !shown;
    fill(panel, pages[shown]);
  }

  const onResult = (name) => (result) => {
    if (results[name]?.token) call("run.forget", { token: results[name].token });
    results[name] = result;
    pages[name] = result && drawReports(result);
    const [a, b] = [results["Run A"], results["Run B"]];
    pages.Comparison?.forget();
    pages.Comparison = a && b && drawComparison(a.token, b.token);
    choose(pages.Comparison ? "Comparison" : name);
  };

  choose();
  const places = [
    runPlace("Run A", ACCEPTED, reply.result, onResult("Run A")),
    runPlace("Run B", SECOND, reply.result, onResult("Run B")),
  ];
  return h("div", { class: "vb-stack" }, h("div", { class: "vb-split" }, places), tabs.element, panel);
}

/** The server deletes an upload at once, so a changed option sends the file again. */
function runPlace(label, hint, choices, onResult) {
  const status = h("div", { class: "vb-stack", role: "status" });
  const detect = ["", "detect"];
  const ignore = () => {};
  const picked = {
    task: select("Task", [detect, ...choices.task], ignore),
    coords: select("Coordinates", [detect, ...choices.coords], ignore),
  };
  const columns = Object.fromEntries(
    choices.roles.map((role) => [role, field(`Column for ${role}`, ignore, { placeholder: "detect" })]),
  );
  const controls = [...Object.values(picked), ...Object.values(columns)];
  const options = fold(
    "Task, columns and coordinates",
    h(
      "div",
      { class: "vb-form-grid" },
      controls.map((control) => control.element),
    ),
  );
  const again = button("Score again", () => score());
  const tools = h(
    "div",
    { class: "vb-stack", hidden: true },
    options,
    h("div", { class: "vb-row" }, again, textButton("Remove", clear, { "aria-label": `Remove ${label}` })),
  );
  let chosen;
  let attempt = 0;

  function clear() {
    attempt += 1;
    tools.hidden = true;
    fill(status);
    onResult(null);
  }

  function take(files) {
    if (files.length > 1) return fill(status, notice("error", "Give one file here."));
    chosen = files;
    for (const control of controls) control.set("");
    score();
  }

  async function score() {
    const mine = ++attempt;
    const named = Object.fromEntries(Object.entries(columns).map(([role, control]) => [role, control.get()]));
    tools.hidden = true;
    const reply = await sendFiles(status, "run", chosen, {
      task: picked.task.get(),
      coords: picked.coords.get(),
      columns: named,
    });
    if (mine !== attempt) return;
    tools.hidden = false;
    const { question, reports } = reply.result ?? {};
    fill(
      status,
      replyNotices(reply),
      question && ask(question),
      reports && h("p", {}, h("strong", {}, reports[0].name), " is scored."),
    );
    for (const [role, control] of Object.entries(columns))
      control.input.placeholder = reports?.[0].columns[role] ?? "detect";
    onResult(reports ? reply.result : null);
  }

  function ask({ text, about, role, options }) {
    const answer = (value) => {
      (role ? columns[role] : picked[about]).set(value);
      score();
    };
    const buttons = options.map(([value, title]) => button(title, () => answer(value)));
    return notice(
      "warning",
      h("p", {}, text, " Choose one:"),
      h("div", { class: "vb-row vb-scroll" }, buttons),
    );
  }

  return h(
    "div",
    { class: "vb-stack", role: "group", "aria-label": `${label} and its options` },
    dropZone(label, hint, take),
    status,
    tools,
  );
}
