// ScreenSpot grounding: a model's reply, drawn over the target.

import { button, select } from "../controls.js";
import { h } from "../dom.js";
import { answerPanel } from "./answer.js";
import { row } from "./layout.js";

const key = (kind, words) => h("span", { class: "vb-play-key" }, h("i", { class: `vb-play-${kind}` }), words);

/** `screen` is what screenspot.js shares between its two tasks. */
export function grounding(choices, screen) {
  let ofRun = false;
  // In a run without image sizes, the harness's point stands for the reply until that is edited.
  let recorded = null;

  const convention = select(
    "The tolerant reading takes numbers as",
    [["guess", "whatever fits"], ...choices.conventions],
    () => {
      ofRun = false;
      panel.refresh();
    },
  );
  const cornerTrap = button(
    "Refusal, target in the corner",
    () => {
      screen.chooseCornerTarget();
      panel.suggest("Refusal");
    },
    { class: "vb-play-try" },
  );
  const legend = h("span", { class: "vb-row" });
  const panel = answerPanel({
    callName: "playground_grounding",
    label: "The model's raw reply",
    fields: { instruction: screen.instruction },
    tally: screen.tally,
    extra: cornerTrap,
    values: () => ({ ...screen.values(), convention: convention.get(), ofRun, ...recorded }),
    onEdit: () => (recorded = null),
    onResult(result) {
      if (screen.task() !== "grounding") return;
      cornerTrap.hidden = !screen.hasTargets();
      convention.element.hidden = Boolean(screen.values().pixels);
      screen.showMarks(result?.marks);
      screen.showPrompt(result?.prompt);
      legend.replaceChildren(
        key("target", "Target"),
        ...Object.entries(result?.marks ?? {}).map(([name, { outside }]) =>
          key(
            name,
            `${name === "reference" ? "Reference" : "Tolerant"}${outside ? " (off the picture)" : ""}`,
          ),
        ),
      );
    },
  });

  return {
    panel,
    legend,
    intro:
      "The model says where to click, and hits if its centre is in the target. lmms-eval reads only four numbers in brackets.",
    instructionLabel: "Instruction",
    elements: [panel.elements, row(convention.element)],
    open(sample) {
      panel.setAnswer(sample.answer ?? "");
      convention.set(sample.convention ?? "guess");
      ofRun = !sample.forced;
      const usesPoint = sample.pixels && (sample.convention !== "pixel" || (sample.point && !sample.forced));
      recorded = usesPoint ? { recorded: true, point: sample.point } : null;
      panel.refresh();
    },
    leaveRun() {
      [ofRun, recorded] = [false, null];
      convention.set("guess");
    },
  };
}
