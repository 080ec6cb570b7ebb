// Where a tab's picture comes from: an example, an upload or a paste, or nowhere for a run's sample.

import { chips, notice } from "../controls.js";
import { fill, h } from "../dom.js";
import { dropZone } from "../files.js";
import { call } from "../server.js";
import { heldFile } from "./held.js";
import { complaint } from "./layout.js";
import { pictureStage } from "./stage.js";

const OWN = "Your picture";
const INVITATION = "Drop or paste your own";
const ILLUSTRATION = "Our own illustration, not a benchmark item.";

/**
 * `examples` are names, and `reference(name)` is how the server knows one. `onPicture` gets each new picture,
 * whose `kind` is "example" or "upload".
 */
export function pictureSource(choices, examples, onPicture, reference = (example) => ({ example })) {
  const stage = pictureStage();
  const file = heldFile("playground_picture", choices);
  const message = complaint();
  const caption = h("span");
  const remarks = h("div", { class: "vb-stack" });
  let picture = { kind: "none" };
  let uploaded;
  let turn = 0;

  const chooser = chips("Picture", examples, choose, { single: true });
  const hint = `${choices.formats}, up to ${choices.uploads.playground_picture.limit.replace(/ for .*/, "")}`;
  const drop = dropZone(INVITATION, hint, ([first]) => send(first.file), { accept: "image/*" });

  function show(shown, words) {
    picture = shown;
    chooser.set(shown.name);
    stage.element.hidden = false;
    stage.show(shown, shown.name ? `${shown.name}. ${words}` : "");
    caption.textContent = words;
    message.complain("");
    fill(remarks, shown.caveat && notice("info", shown.caveat));
  }

  async function choose(name) {
    const mine = ++turn;
    if (name === OWN) {
      show(uploaded, `${uploaded.size.join(" × ")} pixels.`);
      return onPicture(picture);
    }
    chooser.set(name);
    const known = reference(name);
    const { result, error } = await call("playground_picture", { picture: known });
    if (mine !== turn) return;
    if (error) {
      chooser.set(picture.name);
      return message.complain(error);
    }
    const words = [result.change, ILLUSTRATION, `${result.size.join(" × ")} pixels.`];
    show({ ...result, kind: "example", name, known }, words.filter(Boolean).join(" "));
    onPicture(picture);
  }

  function showBusy(busy) {
    drop.setAttribute("aria-busy", busy);
    drop.querySelector("strong").textContent = busy ? "Reading your picture…" : INVITATION;
  }

  async function send(given) {
    const before = turn;
    showBusy(true);
    const reply = await file.send(given);
    if (!reply) return;
    showBusy(false);
    if (reply.error) return message.complain(`${given.name}: ${reply.error}`);
    uploaded = { ...reply.result, kind: "upload", name: OWN };
    chooser.setOptions([...examples, OWN]);
    chooser.set(picture.name);
    // The visitor may have moved on to something else while a large file was on its way.
    if (turn === before || picture.kind === "upload") choose(OWN);
  }

  stage.element.addEventListener("dragover", (event) => event.preventDefault());
  stage.element.addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) send(event.dataTransfer.files[0]);
  });
  document.addEventListener("paste", (event) => {
    const pasted = [...event.clipboardData.files].find(({ type }) => type.startsWith("image/"));
    // Text copied from a spreadsheet comes with a picture of itself.
    const forField = event.target.matches?.("textarea, [type=text]") && event.clipboardData.getData("text");
    if (!pasted || forField || !drop.offsetParent) return;
    event.preventDefault();
    send(pasted);
  });

  return {
    stage,
    chooser: chooser.element,
    figure: (...legend) => [
      remarks,
      h("figure", {}, stage.element, h("figcaption", { class: "vb-play-caption" }, caption, legend)),
    ],
    uploader: [drop, message.element],
    get: () => picture,
    choose,
    /** For a run's sample. `canvas` is {size}, with a null size if that is unknown; without it, no stage. */
    showNone(words, canvas) {
      turn++;
      show({ kind: "none", size: canvas?.size }, "");
      stage.element.hidden = !canvas;
      fill(remarks, notice("info", words));
    },
    ask: (callName, values) =>
      picture.kind === "upload"
        ? file.ask(callName, (token) => ({ ...values, picture: { token } }))
        : call(callName, { ...values, picture: picture.known }),
  };
}
