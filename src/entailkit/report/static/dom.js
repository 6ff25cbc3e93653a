"use strict";

/** An element. Strings among the children become text, never markup. */
function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value);
  }
  for (const child of children.flat(2)) if (child) node.append(child);
  return node;
}

/** Maps offsets in characters, as Python counts them, to the UTF-16 units of a string. */
function unitsOf(text) {
  const wide = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), (m, n) => m.index - n);
  return (offset) => {
    let low = 0;
    for (let high = wide.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (wide[middle] < offset) low = middle + 1;
      else high = middle;
    }
    return offset + low;
  };
}

/** The text as nodes, with each span's slice passed through `wrap`. Overlaps are clipped. */
function marked(text, spans, wrap) {
  const unit = unitsOf(text);
  const nodes = document.createDocumentFragment();
  let at = 0;
  for (const span of [...spans].sort((a, b) => a.start - b.start)) {
    const start = Math.max(at, unit(span.start));
    const end = Math.max(start, unit(span.end));
    nodes.append(text.slice(at, start), wrap(span, text.slice(start, end)));
    at = end;
  }
  nodes.append(text.slice(at));
  return nodes;
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** How a verdict or a claim was reached, in words. */
function sureness({ basis, probabilities, label, uncertain }) {
  if (basis === "proof") return "proved";
  const percent = Math.min(99, Math.round(100 * probabilities[label]));
  return `${percent}% likely, not proved${uncertain ? ", uncertain" : ""}`;
}

function reason({ before, after, relation, working, source }) {
  if (working) return working;
  const compares = before && after && ["broader", "narrower"].includes(relation);
  return `${compares ? `the first is ${relation}` : relation}; ${source}`;
}

function stepList(steps, proved) {
  if (!steps.length) return null;
  const item = (step) =>
    el(
      "li",
      {},
      el("q", {}, step.before || "(nothing)"),
      " → ",
      el("q", {}, step.after || "(nothing)"),
      el("span", { class: "quiet" }, ` (${reason(step)})`),
    );
  return [
    el("h3", {}, proved ? "Proof" : "Steps, which fall short of a proof"),
    el("ol", { class: "steps" }, steps.map(item)),
  ];
}
