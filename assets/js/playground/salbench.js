// The SALBench tab: an odd one out, and the features in which it differs.

import { button, chips, field } from "../controls.js";
import { fill, h } from "../dom.js";
import { staticTable } from "../table.js";
import { answerPanel } from "./answer.js";
import { boxEditor } from "./box.js";
import { complaint, promptBlock, row, stack, tabLayout } from "./layout.js";
import { modelImage } from "./model-image.js";
import { pictureSource } from "./picture.js";
import { tallyPanel } from "./tally.js";

const INTRO =
  "One object differs from the rest, and the model names how. lmms-eval only splits its answer at commas, so a right answer in a sentence can score 0.";
const SETS = [
  ["p3", "P3: 3 features"],
  ["o3", "O3: 7 features"],
];
const VARIANTS = [
  ["", "No box"],
  ["_box", "Box in the prompt"],
  ["_box_img", "Box drawn"],
];
const FORMS = [
  ["list", "List"],
  ["choice", "Multiple choice"],
];
const GENERATED = "Generated";
const NO_PICTURE = "This sample is from your run, which has no pictures.";

export function salbench(choices) {
  let seed = 1;
  let boxIsOwn = false;
  // A run's sample brings its own question, and its truth as text.
  let run = null;

  const single = { single: true };
  const set = chips("Set", SETS, setChanged, single);
  const variant = chips("Prompt", VARIANTS, questionChanged, single);
  const form = chips("Answer as", FORMS, formChanged, single);
  const categories = chips("Truth: it differs in", choices.categories.p3, truthChanged);
  const unticked = complaint();
  const truth = field("Truth", () => panel.refresh());
  const another = button("Another picture", () => {
    seed++;
    truthChanged();
  });
  const source = pictureSource(choices, [GENERATED], pictureChanged, () => ({
    task: set.get(),
    categories: categories.get(),
    seed,
  }));
  const box = boxEditor(
    "The odd object's box: type it, or drag on the picture",
    choices,
    source.stage,
    () => source.get().size,
    () => panel.refresh(),
  );
  const image = modelImage(source, () => (variant.get() === "_box_img" ? box.get() : null));
  const tally = tallyPanel(() => (form.get() === "choice" ? "choice" : set.get()));
  const prompt = promptBlock("The prompt");
  const promptTitle = h("span", { class: "vb-label" });
  const rightOption = h("p", { class: "vb-quiet" });
  const outcomes = h("div", { class: "vb-stack vb-play-outcomes" });

  const panel = answerPanel({
    callName: "playground_salbench",
    label: "The model's answer",
    fields: { categories: unticked, truth },
    tally,
    values: () => ({
      task: set.get() + variant.get(),
      form: form.get(),
      seed,
      box: box.get(),
      ...(run ? { truth: truth.get() } : { categories: categories.get() }),
    }),
    onResult(result) {
      prompt.textContent = run ? run.question || "The run didn't record it." : (result?.prompt ?? "");
      rightOption.hidden = !result || form.get() !== "choice" || Boolean(run);
      rightOption.textContent = `The right option is ${result?.truth}.`;
      fill(outcomes, result?.categories && staticTable("Each category's outcome", result.categories));
    },
  });

  function drawControls() {
    const boxed = Boolean(variant.get()) && !run;
    const editable = boxed && source.get().kind === "upload";
    box.element.hidden = !editable;
    box.allowDragging(editable);
    source.stage.element.classList.toggle("vb-play-unboxed", !boxed);
    source.stage.element.classList.toggle("vb-play-undrawn", variant.get() === "_box");
    another.hidden = source.get().kind !== "example";
    categories.element.hidden = Boolean(run);
    truth.element.hidden = !run;
    promptTitle.textContent = run
      ? "The run's prompt"
      : "Prompt, in our own words: SALBench's questions are in its data set";
    image.refreshButtons();
  }

  function questionChanged() {
    drawControls();
    panel.questionChanged();
  }

  function truthChanged() {
    if (source.get().kind === "example") source.choose(GENERATED);
    else questionChanged();
  }

  function offerCategories(ticked) {
    categories.setOptions(choices.categories[set.get()]);
    categories.set(ticked);
    if (!categories.get().length) categories.set("color");
  }

  function setChanged() {
    offerCategories(categories.get());
    truthChanged();
    tally.refresh();
  }

  function formChanged() {
    questionChanged();
    tally.refresh();
  }

  function pictureChanged(picture) {
    if (picture.kind === "upload" && boxIsOwn) box.resized();
    else box.set(picture.box ?? null);
    boxIsOwn = picture.kind === "upload";
    // An upload may be the very picture that a run's sample lacks, so the sample stays.
    if (run && picture.kind === "example") {
      run = null;
      panel.suggest();
    }
    questionChanged();
  }

  set.set("p3");
  variant.set("");
  form.set("list");
  categories.set(["color", "size"]);
  return {
    element: tabLayout({
      intro: [h("p", {}, INTRO), row(set.element, variant.element, form.element)],
      question: [
        row(source.chooser, another, image.buttons),
        categories.element,
        unticked.element,
        truth.element,
        source.figure(),
        box.element,
        source.uploader,
      ],
      answer: [stack(promptTitle, prompt, rightOption), panel.elements, outcomes, panel.adder],
      below: tally.element,
    }),
    start() {
      drawControls();
      source.choose(GENERATED);
      tally.refresh();
    },
    open(sample) {
      run = { question: sample.question };
      const isChoice = sample.task === "salbench_choice";
      form.set(isChoice ? "choice" : "list");
      if (!isChoice) set.set(sample.task.slice(0, 2));
      variant.set(isChoice ? "" : sample.task.slice(2));
      offerCategories(categories.get());
      truth.set(sample.truth);
      source.showNone(NO_PICTURE);
      box.set(null);
      drawControls();
      panel.setAnswer(sample.answer ?? "");
      tally.refresh();
    },
  };
}
