/** Draws the JSON of `conflicts` or `diff` into `root`, and returns its line of summary. */
function drawComparison(root, data) {
  const MEANINGS = {
    conflicting: "The old and the new cannot both hold.",
    weaker: "The new says less than the old.",
    stronger: "The new says all that the old did, and more.",
    changed: "About the same thing, but neither follows from the other.",
    removed: "Only in the old version.",
    added: "Only in the new version.",
  };

  function side(statement, label) {
    if (!statement) return null;
    const { source, page, line, id, reading, marks } = statement;
    const name = source === label.toLowerCase() ? "" : source;
    const number = id && `no. ${id.replace(/\.$/, "")}`;
    const place = [label, name, page ? `page ${page}` : `line ${line}`, number];
    const spans = marks.map(([start, end]) => ({ start, end }));
    return el(
      "div",
      {},
      el("div", { class: "quiet" }, place.filter(Boolean).join(" · ")),
      el("p", {}, marked(reading, spans, (_, words) => el("mark", {}, words))),
    );
  }

  function card(kind, { basis, explanation, steps }, ...sides) {
    const how = basis && (basis === "proof" ? "proved" : "likely, not proved");
    const proof = stepList(steps, basis === "proof");
    return el(
      "li",
      { class: `pair ${kind}` },
      el("p", {}, el("strong", {}, kind), how && kind !== "changed" && ` (${how})`, " ", explanation),
      el("div", { class: "columns" }, sides),
      proof && el("details", {}, el("summary", {}, "Steps"), proof[1]),
    );
  }

  const list = (items, draw) => el("ul", { class: "pairs" }, items.map(draw));
  const open = (title, note, items, draw) =>
    items.length && [
      el("h2", {}, `${title} (${items.length})`),
      note && el("p", { class: "quiet" }, note),
      list(items, draw),
    ];
  const folded = (title, items, draw) => {
    // Thousands may be folded away, so they are drawn only when they are asked for.
    const toggle = ({ target }) => target.children.length === 1 && target.append(list(items, draw));
    const summary = el("summary", {}, `${title} (${items.length})`);
    return items.length && el("details", { class: "folded", toggle }, summary);
  };

  let headline, parts;
  if (data.changes) {
    const draw = (change) => card(change.kind, change, side(change.old, "Old"), side(change.new, "New"));
    const of = (kind) => data.changes.filter((change) => change.kind === kind);
    const counts = Object.keys(MEANINGS).filter((kind) => data.counts[kind]);
    headline = counts.map((kind) => `${data.counts[kind]} ${kind}`).join(", ") || "No change of meaning";
    parts = [
      ...counts.map((kind) => open(kind, MEANINGS[kind], of(kind), draw)),
      folded("The same in meaning", of("same"), draw),
    ];
  } else {
    const draw = (kind) => (found) => card(kind, found, side(found.first, ""), side(found.second, ""));
    const of = (proved) => data.conflicts.filter((found) => (found.basis === "proof") === proved);
    headline =
      `${counted(data.conflicts.length, "conflict")} among ` +
      `${counted(data.statements, "statement")} (${counted(data.compared, "pair")} compared)`;
    parts = [
      open("Proved conflicts", "", of(true), draw("conflict")),
      open("Likely conflicts", "", of(false), draw("conflict")),
      folded("Redundant statements", data.redundant, draw("redundant")),
    ];
  }
  const summary = el("p", { class: "headline" }, el("strong", {}, `${headline}.`), " ");
  const notices = data.notices.map((notice) => el("p", { class: "notice" }, notice));
  root.replaceChildren(el("div", { class: "comparison" }, summary, notices, parts));
  return summary;
}
