// The entry: Gradio mounts one empty gr.HTML per tab, and each is filled from here.

import { notice } from "./controls.js";
import { fill, h } from "./dom.js";
import * as header from "./header.js";
import * as leaderboard from "./leaderboard.js";
import { call, connect } from "./server.js";
import { opening, setView, state, subscribe } from "./store.js";

const TAB_BUTTONS = '#vlmboard-tabs button[role="tab"][data-tab-id]';

const PANELS = {
  header: (start) => header.draw(start.ignored),
  leaderboard: (start) => leaderboard.draw(start.table),
  benchmarks: async () => (await import("./benchmarks.js")).draw(),
  compare: async () => (await import("./compare.js")).draw(),
  results: async () => (await import("./results/index.js")).draw(),
  playground: async () => (await import("./playground/index.js")).draw(),
  about: async () => (await import("./about.js")).draw(),
};

let started;

/** The server read the link without the visitor's own models, which it may name and which change the table. */
async function start() {
  let result = opening;
  if (Object.keys(state.entries).length) {
    result = (await call("open", { query: location.search, entries: state.entries })).result ?? {
      ...opening,
      table: null,
    };
    state.view = result.view;
  }
  subscribe((changed) => changed.has("tab") && selectGradioTab());
  return result;
}

function selectGradioTab() {
  const tab = document.querySelector(`${TAB_BUTTONS}[data-tab-id="${state.view.tab}"]`);
  if (tab?.getAttribute("aria-selected") === "false") tab.click();
}

function followGradioTabs() {
  const tabs = document.getElementById("vlmboard-tabs");
  const follow = () => {
    const selected = tabs.querySelector(`${TAB_BUTTONS}[aria-selected="true"]`);
    if (selected) setView({ tab: selected.dataset.tabId });
  };
  new MutationObserver(follow).observe(tabs.querySelector('[role="tablist"]'), {
    subtree: true,
    attributeFilter: ["aria-selected"],
  });
}

async function mount(name, element, serverFunctions) {
  connect(serverFunctions);
  const root = h("div", { class: "vb vb-stack", id: `vlmboard-${name}` });
  element.replaceChildren(root);
  try {
    fill(root, await PANELS[name](await (started ??= start())));
  } catch (error) {
    fill(
      root,
      notice(
        "error",
        "This part of the page couldn't be loaded. Check that the server is running, and reload.",
      ),
    );
    throw error;
  }
  // The first tab is always mounted, and by then so is the row of tabs.
  if (name === "leaderboard") {
    selectGradioTab();
    followGradioTabs();
  }
}

window.vlmboard = { mount };
