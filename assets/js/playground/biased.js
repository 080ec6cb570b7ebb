// The VLMs Are Biased tab: a familiar picture with one thing changed.

import { field } from "../controls.js";
import { h } from "../dom.js";
import { answerPanel } from "./answer.js";
import { fieldRow, tabLayout } from "./layout.js";
import { pictureSource } from "./picture.js";
import { tallyPanel } from "./tally.js";

const INTRO =
  "A familiar picture was altered. A model that looks is correct, and one that answers from memory is biased. lmms-eval joins all the digits of an answer into one number.";
const NO_PICTURE = "This sample is from your run, which has no pictures.";

export function biased(choices) {
  let fromRun = false;

  const refresh = () => panel.refresh();
  const fields = {
    question: field("Question", refresh, { rows: 2 }),
    truth: field("Truth", refresh),
    bias: field("Expected bias", refresh, { placeholder: "The answer from memory" }),
    topic: field("Topic", refresh),
  };
  const source = pictureSource(choices, choices.altered, (picture) => {
    if (picture.kind !== "example") return;
    setQuestion(picture);
    if (fromRun) panel.suggest();
    else panel.questionChanged();
    fromRun = false;
  });
  const tally = tallyPanel(() => "biased");
  const panel = answerPanel({
    callName: "playground_biased",
    label: "The model's answer",
    fields,
    tally,
    values: () => ({
      question: fields.question.get(),
      truth: fields.truth.get(),
      bias: fields.bias.get(),
      topic: fields.topic.get(),
    }),
  });

  function setQuestion(given) {
    for (const [name, each] of Object.entries(fields)) each.set(given[name]);
  }

  return {
    element: tabLayout({
      intro: h("p", {}, INTRO),
      question: [source.chooser, source.figure(), source.uploader],
      answer: [
        fields.question.element,
        fieldRow(fields.truth.element, fields.bias.element, fields.topic.element),
        panel.elements,
        panel.adder,
      ],
      below: tally.element,
    }),
    start() {
      source.choose(choices.altered[0]);
      tally.refresh();
    },
    open(sample) {
      fromRun = true;
      source.showNone(NO_PICTURE);
      setQuestion(sample);
      panel.setAnswer(sample.answer ?? "");
      tally.refresh();
    },
  };
}
