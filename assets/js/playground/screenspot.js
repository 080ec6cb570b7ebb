// The ScreenSpot tab: one screenshot and one box, shared by its two tasks.

import { chips, field, select } from "../controls.js";
import { copyButton } from "../dialog.js";
import { fill, h } from "../dom.js";
import { call } from "../server.js";
import { boxEditor } from "./box.js";
import { grounding } from "./grounding.js";
import { instruction } from "./instruction.js";
import { promptBlock, row, stack, tabLayout } from "./layout.js";
import { modelImage } from "./model-image.js";
import { pictureSource } from "./picture.js";
import { tallyPanel } from "./tally.js";

const TASKS = [
  ["grounding", "Grounding"],
  ["instruction", "Instruction"],
];
const OWN_TARGET = ["own", "Your own box"];
const NO_PICTURE = "This sample is from your run, which has no pictures, so the canvas is blank.";
const NO_SIZE = " The run has no image size either: the box is in pixels, on a canvas that merely holds it.";

export function screenspot(choices) {
  let run = null;
  let opened = 0;

  const task = chips("Task", TASKS, taskChanged, { single: true });
  const source = pictureSource(choices, choices.screens, pictureChanged);
  const box = boxEditor(
    "Target box: type it, or drag on the picture",
    choices,
    source.stage,
    size,
    boxChanged,
  );
  const target = select("Target", [], (index) => index !== OWN_TARGET[0] && chooseTarget(index));
  const words = field("Instruction", () => active().panel.refresh());
  const tally = tallyPanel(task.get, () => tasks.instruction.shared());
  const image = modelImage(source, () => (task.get() === "instruction" ? box.get() : null));
  const prompt = promptBlock("The prompt");
  const copy = copyButton("Copy prompt", () => prompt.textContent);
  const intro = h("p");
  const right = stack();

  const targets = () => source.get().targets ?? [];
  const screen = {
    task: task.get,
    instruction: words,
    tally,
    values() {
      const chosen = targets()[target.get()];
      return {
        box: box.get(),
        size: size(),
        pixels: run?.pixels,
        instruction: words.get(),
        paraphrase: chosen?.instruction === words.get() ? chosen.paraphrase : "",
        platform: source.get().platform,
        element: chosen?.element,
      };
    },
    hasTargets: () => targets().length > 0,
    chooseCornerTarget: () => chooseTarget(targets().findIndex(({ box: [left, top] }) => !left && !top)),
    showMarks: source.stage.showMarks,
    showPrompt(text) {
      prompt.textContent = text ?? "The prompt appears once there is a box and a verdict.";
      copy.disabled = !text;
    },
  };
  const tasks = { grounding: grounding(choices, screen), instruction: instruction(screen) };
  const active = () => tasks[task.get()];
  task.set("grounding");
  box.allowDragging(true);

  function size() {
    return source.get().size ?? null;
  }

  function drawTask() {
    intro.textContent = active().intro;
    words.element.querySelector("label").textContent = active().instructionLabel;
    words.complain("");
    tasks.grounding.legend.hidden = task.get() !== "grounding";
    source.stage.showMarks();
    fill(right, words.element, active().elements, active().panel.adder);
    tally.refresh();
  }

  function taskChanged() {
    drawTask();
    active().panel.questionChanged();
    image.refresh();
  }

  function chooseTarget(index) {
    target.set(index);
    box.set(targets()[index].box);
    words.set(targets()[index].instruction);
    active().panel.questionChanged();
    image.refresh();
  }

  function pictureChanged({ kind }) {
    const left = run;
    opened++;
    target.element.hidden = kind !== "example";
    target.setOptions([...targets().map((each, index) => [index, each.instruction]), OWN_TARGET]);
    if (kind === "upload") {
      // This may be the very screenshot that a run's sample lacks, so the sample stays.
      if (run?.pixels) tasks.grounding.leaveRun();
      run &&= { pixels: false };
      box.resized();
      active().panel.refresh();
      return image.refresh();
    }
    run = null;
    chooseTarget(0);
    for (const each of left ? Object.values(tasks) : []) {
      each.leaveRun();
      each.panel.suggest();
    }
  }

  function boxChanged(byHand) {
    if (byHand) target.set(OWN_TARGET[0]);
    active().panel.refresh();
    if (task.get() === "instruction") image.refresh();
  }

  async function open(sample) {
    const turn = ++opened;
    const grounds = sample.task === "screenspot_rec_test";
    const pixels = Boolean(sample.pixels && sample.box);
    source.showNone(NO_PICTURE, {});
    const canvas = pixels
      ? (await call("playground_canvas", { box: sample.box, point: sample.point })).result
      : sample;
    if (turn !== opened) return;
    run = { pixels };
    source.showNone(NO_PICTURE + (pixels ? NO_SIZE : ""), { size: canvas?.size });
    target.element.hidden = true;
    box.set(canvas?.box ?? null, pixels ? "pixel" : "unit");
    const text = grounds ? sample.question?.replace(choices.groundingPreamble, "") : sample.truth;
    // A one-line field would drop a line break, and join two words.
    words.set(text?.replace(/[\r\n]/g, " "));
    task.set(grounds ? "grounding" : "instruction");
    drawTask();
    active().open(sample);
    image.refresh();
  }

  const given = h(
    "div",
    { class: "vb-stack" },
    h("h2", {}, "What the model gets"),
    h("div", { class: "vb-play-given" }, image.thumbnail, prompt),
    h("div", { class: "vb-row" }, image.buttons, copy),
  );
  return {
    element: tabLayout({
      intro: row(task.element, intro),
      question: [
        row(source.chooser, target.element),
        source.figure(tasks.grounding.legend),
        box.element,
        source.uploader,
      ],
      answer: right,
      aside: given,
      below: tally.element,
    }),
    open,
    start() {
      drawTask();
      source.choose(choices.screens[0]);
    },
  };
}
