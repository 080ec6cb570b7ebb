// Runs inside each measured page, so that the driver's own delays aren't counted.

/** Resolves, with the page's clock, once the text of the first `rows` has changed and that frame is rendered. */
window.untilChanged = (rows) => {
  const text = () =>
    [...document.querySelectorAll(rows)]
      .slice(0, 60)
      .map((row) => row.textContent)
      .join();
  const before = text();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if ([before, ""].includes(text())) return;
      observer.disconnect();
      // A message posted during a frame's callbacks arrives after its layout and paint.
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve(performance.now());
      requestAnimationFrame(() => channel.port2.postMessage(null));
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
};

window.timeClick = async (element, rows) => {
  const drawn = window.untilChanged(rows);
  const start = performance.now();
  element.click();
  return (await drawn) - start;
};
