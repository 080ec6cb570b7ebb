// The answers that this visitor has set aside. They stay in the browser, and Python aggregates them.

import { button, notice, textButton } from "../controls.js";
import { download } from "../dialog.js";
import { fill, h } from "../dom.js";
import { call } from "../server.js";
import { staticTable } from "../table.js";
import { stack } from "./layout.js";

const STORAGE_KEY = "vlmboard.tally.v1";
const TITLES = {
  grounding: "ScreenSpot grounding",
  instruction: "ScreenSpot instructions",
  p3: "SALBench P3",
  o3: "SALBench O3",
  choice: "SALBench multiple choice",
  biased: "VLMs Are Biased",
};

// What the browser refused to store lasts until the page is closed.
const unstored = new Map();

function stored(kind) {
  try {
    const cases = unstored.get(kind) ?? JSON.parse(localStorage.getItem(`${STORAGE_KEY}.${kind}`));
    return Array.isArray(cases) ? cases : [];
  } catch {
    return [];
  }
}

function store(kind, cases) {
  try {
    localStorage.setItem(`${STORAGE_KEY}.${kind}`, JSON.stringify(cases));
    unstored.delete(kind);
  } catch {
    unstored.set(kind, cases);
  }
}

/** `kind()` names the tally that goes with the present question, and `shared()` what its answers share. */
export function tallyPanel(kind, shared = () => ({})) {
  const title = h("h2", { tabindex: -1 });
  const body = h("div", { class: "vb-stack" });
  let queue = Promise.resolve();
  let cleared;

  // One step at a time, so that quick clicks lose no answer.
  const inTurn = (step) => (queue = queue.then(step, step));
  const ask = (name, cases, more) =>
    call("playground_tally", { kind: name, cases, shared: shared(), ...more });

  function refresh() {
    return inTurn(async () => {
      const name = kind();
      const cases = stored(name);
      draw(name, cases, cases.length ? await ask(name, cases) : {});
    });
  }

  function replace(name, cases) {
    cleared = cases.length ? null : { name, cases: stored(name) };
    store(name, cases);
    title.focus({ preventScroll: true });
    refresh();
  }

  async function save(name, what) {
    const { result, error } = await ask(name, stored(name), { download: what });
    if (error) return body.prepend(notice("error", error));
    download(`vlmboard-tally-${name}-${what}.csv`, result.csv, "text/csv");
  }

  function draw(name, cases, { result, error }) {
    title.textContent = `Your tally of ${TITLES[name]}: ${cases.length} ${cases.length === 1 ? "answer" : "answers"}`;
    if (!cases.length) {
      const undo = cleared?.name === name && textButton("Undo", () => replace(name, cleared.cases));
      const hint =
        "Add answers to see the benchmark's aggregate metrics. They are kept in this browser only. ";
      return fill(body, h("p", { class: "vb-quiet" }, hint, undo));
    }
    const remover = ({ cells: [number] }) => {
      const unwanted = JSON.stringify(cases[number - 1]);
      const remove = (event) => {
        event.currentTarget.disabled = true;
        // Another window may have changed the tally since it was drawn.
        const now = stored(name);
        const at = now.findIndex((each, place) => place >= number - 1 && JSON.stringify(each) === unwanted);
        replace(
          name,
          now.filter((_, place) => place !== at),
        );
      };
      return h(
        "span",
        {},
        `${number} `,
        textButton("Remove", remove, { "aria-label": `Remove answer ${number}` }),
      );
    };
    fill(
      body,
      h(
        "div",
        { class: "vb-row" },
        result && button("Download answers (CSV)", () => save(name, "answers")),
        result && button("Download metrics (CSV)", () => save(name, "metrics")),
        button("Clear the tally", () => replace(name, [])),
      ),
      unstored.has(name) &&
        notice("warning", "This browser won't store the tally. Download it before you leave."),
      error && notice("error", error),
      result &&
        h(
          "div",
          { class: "vb-split" },
          stack(
            staticTable("Answers in the tally", result.answers, { drawName: remover }),
            h("p", { class: "vb-quiet" }, `Each answer's score is its ${result.headline}.`),
          ),
          stack(
            staticTable("Metrics of the tally", result.metrics),
            h("p", { class: "vb-quiet" }, result.note),
          ),
        ),
    );
  }

  window.addEventListener("storage", (event) => event.key === `${STORAGE_KEY}.${kind()}` && refresh());
  return {
    element: h("div", { class: "vb-stack vb-play-tally" }, title, body),
    refresh,
    /** Gives {count}, or {error} if the tally couldn't take the answer and stays as it was. */
    add(values) {
      const name = kind();
      return inTurn(async () => {
        const cases = [...stored(name), values];
        const reply = await ask(name, cases);
        if (reply.error) return reply;
        store(name, cases);
        draw(name, cases, reply);
        return { count: cases.length };
      });
    },
  };
}
