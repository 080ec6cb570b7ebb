// The one table of the page. It draws what vlmboard/ui/grid.py describes.

import { button } from "./controls.js";
import { fill, h } from "./dom.js";

const SCREENFUL = 27;

const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work, 30));

/**
 * Options: `label`; `rowHeader`, the index of the column that names a row and stays in view; `drawName(row)`
 * for that column's content; `onSort(column)`; and `onMore(start)`, called when the last row comes near.
 */
export function dataTable({ label, rowHeader = 0, drawName, onSort, onMore }) {
  const head = h("thead");
  const body = h("tbody");
  const more = button("", showMore, { class: "vb-button vb-more", hidden: true });
  const element = h(
    "div",
    { class: "vb-table", role: "region", tabindex: 0, "aria-label": label },
    h("table", { "aria-label": label }, head, body),
    more,
  );
  let columns = [];
  let total = 0;
  let waiting;
  let loadingMore = false;

  const nearEnd = new IntersectionObserver(([seen]) => seen.isIntersecting && more.click(), {
    root: element,
    rootMargin: "300px",
  });

  async function showMore() {
    if (loadingMore || more.hidden) return;
    loadingMore = true;
    await onMore(body.rows.length);
    loadingMore = false;
  }

  function drawHeading(column, index) {
    // Long names such as HallusionBench may take two lines, so that more columns fit.
    const words = column.title
      .split(/(?<=_)|(?<=[a-z]{4})(?=[A-Z])/)
      .map((word, at) => [at && h("wbr"), word]);
    const sorted = { asc: "ascending", desc: "descending" }[column.sorted];
    const title = onSort ? h("button", { type: "button", onclick: () => onSort(column) }, words) : words;
    return h(
      "th",
      { scope: "col", class: classes(column, index), title: column.hint || null, "aria-sort": sorted },
      title,
    );
  }

  function classes(column, index) {
    return (
      [column.number && "vb-number", column.wrap && "vb-wrap", index === rowHeader && "vb-name"]
        .filter(Boolean)
        .join(" ") || null
    );
  }

  function drawRows(rows) {
    const columnClasses = columns.map(classes);
    return rows.map((row) => {
      const line = document.createElement("tr");
      if (row.own) line.className = "vb-own";
      row.cells.forEach((cell, index) => {
        const box = line.appendChild(document.createElement(index === rowHeader ? "th" : "td"));
        if (columnClasses[index]) box.className = columnClasses[index];
        if (index === rowHeader) box.scope = "row";
        if (index === rowHeader && drawName) box.append(drawName(row));
        else drawCell(box, cell);
      });
      return line;
    });
  }

  function offerMore() {
    const left = total - body.rows.length;
    element.ariaBusy = "false";
    more.hidden = left <= 0;
    more.textContent = `Show more (${left.toLocaleString("en")} left)`;
    nearEnd.disconnect();
    if (left > 0) nearEnd.observe(more);
  }

  function append(rows) {
    body.append(...drawRows(rows));
    offerMore();
  }

  return {
    element,
    body,
    show(grid, { whole = false } = {}) {
      if (JSON.stringify(grid.columns) !== JSON.stringify(columns)) {
        const focused = head.contains(document.activeElement) && document.activeElement.textContent;
        columns = grid.columns;
        fill(head, h("tr", {}, columns.map(drawHeading)));
        if (focused)
          [...head.querySelectorAll("button")].find((title) => title.textContent === focused)?.focus();
      }
      if (body.rows.length) element.scrollTop = 0;
      total = grid.total ?? grid.rows.length;
      // Laying out rows is most of a click's cost, so those below the fold wait until the rest is on screen.
      const drawnNow = whole ? grid.rows.length : SCREENFUL;
      body.replaceChildren(...drawRows(grid.rows.slice(0, drawnNow)));
      const rest = (waiting = grid.rows.slice(drawnNow));
      more.hidden = true;
      element.ariaBusy = "true";
      if (rest.length) afterPaint(() => waiting === rest && append(rest));
      else offerMore();
    },
    append,
  };
}

/** A table that is drawn once. */
export function staticTable(label, grid, options = {}) {
  const table = dataTable({ label, ...options });
  table.show(grid);
  return table.element;
}

function drawCell(box, cell) {
  if (cell === null || typeof cell === "string") {
    box.textContent = cell ?? "–";
    return;
  }
  box.append(cell.best ? h("strong", { title: "Best value" }, cell.text) : (cell.text ?? "–"));
  if (cell.note) box.append(" ", h("small", {}, cell.note));
  if (cell.hint) box.title = cell.hint;
  if (cell.tone) box.classList.add(`vb-${cell.tone}`);
}
