// A file that the server holds under a token, and that is sent again if the server has let it go.

import { call, upload } from "../server.js";

const CROWDED = "The server is too busy to hold this file. Try again in a minute.";

export function heldFile(uploadName, choices) {
  const { bytes, limit } = choices.uploads[uploadName];
  let file;
  let token;
  let newest = 0;
  let resending;

  async function resend() {
    const sent = file;
    const reply = await upload(uploadName, [sent]);
    if (reply.result && file === sent) token = reply.result.token;
    return reply;
  }

  return {
    /** The reply, or null if a later file has overtaken this one. A refused file leaves the last one held. */
    async send(given) {
      const turn = ++newest;
      if (given.size > bytes) return { error: `This is over the limit of ${limit}.` };
      const reply = await upload(uploadName, [given], { replaces: token });
      if (turn !== newest) return null;
      if (reply.result) [file, token] = [given, reply.result.token];
      return reply;
    },
    /** `values(token)` gives the call's values. */
    async ask(callName, values) {
      const first = await call(callName, values(token));
      if (!first.result?.expired) return first;
      const again = await (resending ??= resend().finally(() => (resending = null)));
      if (again.error) return again;
      const second = await call(callName, values(token));
      return second.result?.expired ? { error: CROWDED } : second;
    },
  };
}
