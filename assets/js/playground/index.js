// The Playground tab. Its four tabs are built when they are first opened.

import { tabStrip } from "../controls.js";
import { h, loadStyle } from "../dom.js";
import { call } from "../server.js";
import { onSampleOpened } from "../store.js";
import { biased } from "./biased.js";
import { fewshot } from "./fewshot.js";
import { salbench } from "./salbench.js";
import { screenspot } from "./screenspot.js";

// Each builder returns {element, start, open}: `start()` shows an example, and `open(sample)` a run's sample.
const TABS = { ScreenSpot: screenspot, SALBench: salbench, "VLMs Are Biased": biased, "Few-shot": fewshot };

export async function draw() {
  const [reply] = await Promise.all([call("playground_choices"), loadStyle("playground")]);
  if (reply.error) throw new Error(reply.error);
  const panel = h("div");
  const strip = tabStrip("Playground", panel, show);
  const readings = h(
    "p",
    { class: "vb-quiet" },
    h("strong", {}, "Reference"),
    ": what lmms-eval 0.7.3 reports. ",
    h("strong", {}, "Tolerant"),
    ": what a careful person would read (unofficial).",
  );
  const built = new Map();

  function show(name, sample) {
    const isNew = !built.has(name);
    if (isNew) built.set(name, TABS[name](reply.result));
    const tab = built.get(name);
    strip.set(Object.keys(TABS), name);
    panel.replaceChildren(tab.element);
    readings.hidden = TABS[name] === fewshot;
    if (sample) tab.open(sample);
    else if (isNew) tab.start();
  }

  onSampleOpened((sample) => {
    show(tabFor(sample.task ?? ""), sample);
    // The sample's row may have been far down the page.
    window.scrollTo({ top: 0 });
  });
  if (!built.size) show("ScreenSpot");
  return [h("div", { class: "vb-play-top" }, strip.element, readings), panel];
}

function tabFor(task) {
  if (task.startsWith("screenspot")) return "ScreenSpot";
  return task === "vlms_are_biased" ? "VLMs Are Biased" : "SALBench";
}
