import { replyNotices } from "./controls.js";
import { h, prose } from "./dom.js";
import { citation } from "./header.js";
import { call } from "./server.js";

export async function draw() {
  const reply = await call("about");
  return h(
    "article",
    { class: "vb-stack vb-article" },
    reply.error ? replyNotices(reply) : prose(reply.result.html),
    citation(),
  );
}
