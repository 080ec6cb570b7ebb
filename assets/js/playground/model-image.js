// The image that the model would get, drawn by Pillow: a small copy at once, and every pixel on request.

import { button } from "../controls.js";
import { download, showDialog } from "../dialog.js";
import { h } from "../dom.js";
import { latest } from "../server.js";
import { complaint } from "./layout.js";

const DESCRIPTION = "The image that the model gets";

/** `box()` is the box to draw on it, or null. */
export function modelImage(source, box) {
  const message = complaint();
  const thumbnail = h("img", { class: "vb-play-thumbnail", alt: `${DESCRIPTION}, reduced`, hidden: true });
  const absent = () => source.get().kind === "none";

  const withExact = (use) => async (event) => {
    const pressed = event.currentTarget;
    if (pressed.ariaBusy) return;
    pressed.ariaBusy = "true";
    const { result, error } = await source.ask("playground_model_image", { box: box(), exact: true });
    pressed.ariaBusy = null;
    message.complain(error);
    if (result) use(result.image);
  };
  const view = (image) =>
    showDialog(
      DESCRIPTION,
      h(
        "div",
        { class: "vb-play-exact", tabindex: 0, role: "region", "aria-label": "Full size" },
        h("img", { src: image, alt: DESCRIPTION }),
      ),
    );
  const save = async (image) => download("model-image.png", await (await fetch(image)).blob(), "image/png");
  const buttons = h(
    "div",
    { class: "vb-row" },
    button("View exact image", withExact(view)),
    button("Download image", withExact(save)),
    message.element,
  );

  return {
    thumbnail,
    buttons,
    refreshButtons: () => (buttons.hidden = absent()),
    refresh: latest(
      async () => {
        buttons.hidden = absent();
        thumbnail.hidden ||= absent();
        return absent() ? {} : source.ask("playground_model_image", { box: box() });
      },
      ({ result, error }) => {
        message.complain(error);
        thumbnail.hidden = !result;
        if (result) thumbnail.src = result.image;
      },
    ),
  };
}
