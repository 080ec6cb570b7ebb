// Builds elements. Strings become text nodes, so nothing from the feed or a visitor is ever parsed as markup.

export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replaces the children. Lists are flattened, and null, false and "" are skipped. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return element;
}

export function externalLink(address, props, ...children) {
  if (!/^https?:\/\//i.test(address ?? "")) return null;
  return h("a", { ...props, href: address, target: "_blank", rel: "noopener noreferrer" }, children);
}

/** For HTML that vlmboard/ui/prose.py made from our own Markdown, and nothing else. */
export function prose(html) {
  const element = h("div", { class: "vb-prose" });
  element.innerHTML = html;
  return element;
}

export const assetAddress = (name) => new URL(`../${name}`, import.meta.url).href;

export function loadStyle(name) {
  return new Promise((done) => {
    document.head.append(
      h("link", { rel: "stylesheet", href: assetAddress(`css/${name}.css`), onload: done, onerror: done }),
    );
  });
}

let lastId = 0;
export const uniqueId = () => `vb-${++lastId}`;
