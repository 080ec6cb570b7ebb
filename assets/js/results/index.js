import { tabStrip } from "../controls.js";
import { h, loadStyle } from "../dom.js";
import { drawModels } from "./models.js";
import { drawRuns } from "./runs.js";

const PARTS = [
  ["models", "Put your model on the board"],
  ["runs", "Score or compare whole runs"],
];

export async function draw() {
  const [runs] = await Promise.all([drawRuns(), loadStyle("results")]);
  const parts = { models: drawModels(), runs };
  const panel = h("div", {}, Object.values(parts));
  const tabs = tabStrip("Your results", panel, choose);

  function choose(chosen) {
    tabs.set(PARTS, chosen);
    for (const [name, part] of Object.entries(parts)) part.hidden = name !== chosen;
  }

  choose("models");
  return [tabs.element, panel];
}
