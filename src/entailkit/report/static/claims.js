"use strict";

const STATUS = { entailment: "supported", contradiction: "contradicted", neutral: "unsupported" };
const ROLES = {
  supports: "Supports it",
  contradicts: "Contradicts it",
  qualifies: "Qualifies it",
  related: "Nearest passage",
};

function badge(status, text = status) {
  return el("span", { class: `badge ${status}` }, text);
}

/** An answer with its claims marked, beside its sources. A claim with no label is pending. */
class ClaimsView {
  constructor(root, data) {
    this.data = data;
    this.chosen = null;
    this.marks = [];
    this.narrow = matchMedia("(max-width: 56rem)");
    this.summary = el("p", { class: "summary" });
    this.detail = el("section", { class: "detail", id: "detail", "aria-live": "polite" });
    this.answer = el("div", { class: "text answer", keydown: (event) => this.move(event) });
    this.panes = data.sources.map((source) => this.pane(source));
    this.side = el(
      "div",
      { class: "side" },
      el("h2", {}, data.sources.length === 1 ? "Source" : "Sources"),
      this.panes.map((pane) => pane.box),
    );
    this.drawAnswer();
    const hint = "Choose a claim to see why. The arrow keys move between claims.";
    root.replaceChildren(
      this.summary,
      ...data.notices.map((notice) => el("p", { class: "notice" }, notice)),
      el(
        "div",
        { class: "columns" },
        el(
          "div",
          {},
          el("h2", {}, "Answer"),
          this.answer,
          data.claims.length > 0 && el("p", { class: "quiet" }, hint),
          this.skipped(),
        ),
        this.side,
      ),
    );
    this.narrow.onchange = () => this.placeDetail();
    data.claims.forEach((claim, number) => this.mark(number));
    this.count();
  }

  pane(source) {
    const text = el("div", { class: "text source", tabindex: 0, role: "region" });
    text.setAttribute("aria-label", source.name);
    const box = el("details", {}, el("summary", {}, source.name), text);
    const pane = { source, text, box, cited: false };
    // A source is laid out only once it is opened, since there may be thousands.
    box.addEventListener("toggle", () => text.hasChildNodes() || text.append(source.text));
    box.open = this.data.sources.length === 1;
    return pane;
  }

  drawAnswer() {
    const spans = this.data.claims.map(({ start, end }, number) => ({ start, end, number }));
    const wrap = ({ number }, slice) => {
      const click = () => this.choose(number);
      const attributes = { role: "button", tabindex: 0, "aria-pressed": "false", click };
      return (this.marks[number] = el("span", attributes, slice || this.data.claims[number].text));
    };
    this.answer.append(marked(this.data.answer, spans, wrap));
  }

  skipped() {
    const { skipped } = this.data;
    const item = ({ text, reason }) => el("li", {}, el("q", {}, text), ` (${reason})`);
    const title = el("summary", {}, `Skipped, as not claims: ${skipped.length}`);
    return skipped.length > 0 && el("details", {}, title, el("ul", {}, skipped.map(item)));
  }

  mark(number) {
    const claim = this.data.claims[number];
    const status = STATUS[claim.label] ?? "pending";
    this.marks[number].className = `claim ${status}`;
    this.marks[number].title = status;
    this.marks[number].setAttribute("aria-label", `${status}: ${claim.text}`);
  }

  count() {
    const { claims } = this.data;
    const having = (label) => claims.filter((claim) => claim.label === label).length;
    const waiting = having(undefined);
    const total = claims.length ? `${counted(claims.length, "claim")}:` : "No claims are made.";
    const badges = Object.entries(STATUS).map(([label, s]) => badge(s, `${having(label)} ${s}`));
    if (waiting) badges.push(badge("pending", `${waiting} not checked yet`));
    this.summary.replaceChildren(el("strong", {}, total), ...(claims.length ? badges : []));
  }

  decided(number, claim) {
    this.data.claims[number] = claim;
    this.mark(number);
    this.count();
    if (this.chosen === number) this.choose(number);
  }

  /** Opens the first of the worst claims, unless the reader has chosen one. */
  chooseWorst() {
    const labels = this.data.claims.map((claim) => claim.label);
    const worst = ["contradiction", "neutral", "entailment"].find((l) => labels.includes(l));
    if (worst && this.chosen === null) this.choose(labels.indexOf(worst));
  }

  move(event) {
    const number = this.marks.indexOf(event.target);
    const steps = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Enter: 0, " ": 0 };
    const next = number + steps[event.key];
    if (number < 0 || event.altKey || !this.marks[next]) return;
    event.preventDefault();
    this.choose(next);
    this.marks[next].focus();
  }

  choose(number) {
    this.marks[this.chosen]?.setAttribute("aria-pressed", "false");
    this.marks[(this.chosen = number)].setAttribute("aria-pressed", "true");
    const claim = this.data.claims[number];
    const parts = claim.label ? this.reasons(claim) : el("p", {}, "This claim is not checked yet.");
    this.detail.replaceChildren(el("div", {}, parts));
    this.placeDetail();
    this.highlight(claim.passages ?? []);
  }

  /** On a phone the reasons open under the claim, where the reader is looking. */
  placeDetail() {
    if (this.chosen === null) return;
    if (this.narrow.matches) this.marks[this.chosen].after(this.detail);
    else this.side.prepend(this.detail);
  }

  reasons(claim) {
    const plain = (text) => text.replace(/\s+/g, " ").replace(/\.$/, "");
    const mixed = new Set(claim.parts.map((part) => part.label)).size > 1;
    const part = ({ label, statement }) => el("li", {}, badge(STATUS[label]), " ", statement);
    const reread = plain(claim.statement) !== plain(claim.text);
    const statement = reread ? `Read as: ${claim.statement}` : claim.statement;
    return [
      el("p", {}, badge(STATUS[claim.label]), " ", el("span", { class: "quiet" }, sureness(claim))),
      el("p", { class: reread ? "statement" : "statement same" }, statement),
      mixed && el("ul", { class: "parts" }, claim.parts.map(part)),
      claim.missing.length > 0 && el("p", {}, `Not found: ${claim.missing.join(", ")}`),
      claim.notes.map((note) => el("p", {}, note)),
      claim.passages.map((passage) => this.quotation(passage)),
      !claim.passages.length && el("p", {}, "No passage speaks of this."),
      stepList(claim.steps, claim.basis === "proof"),
    ].flat();
  }

  quotation(passage) {
    const place = passage.page ? `page ${passage.page}` : `line ${passage.line}`;
    const show = { type: "button", class: "link", click: () => this.reveal(passage, true) };
    return el(
      "figure",
      { class: passage.role },
      el(
        "figcaption",
        {},
        el("strong", {}, `${ROLES[passage.role]}: `),
        el("button", show, `${passage.source}, ${place}`),
      ),
      passage.context.length > 0 && el("div", { class: "quiet" }, passage.context.join(" › ")),
      el("blockquote", {}, passage.reading),
    );
  }

  highlight(passages) {
    this.highlights = new Map();
    const wrap = (passage, slice) => {
      this.highlights.set(passage, el("mark", { class: passage.role }, slice));
      return this.highlights.get(passage);
    };
    for (const pane of this.panes) {
      const own = passages.filter((passage) => passage.source === pane.source.name);
      if (own.length || pane.cited) pane.text.replaceChildren(marked(pane.source.text, own, wrap));
      pane.cited = own.length > 0;
      if (this.panes.length > 1 || pane.cited) pane.box.open = pane.cited;
    }
    for (const passage of [...passages].reverse()) this.reveal(passage, false);
  }

  reveal(passage, goThere) {
    const mark = this.highlights.get(passage);
    const text = mark.parentElement;
    text.parentElement.open = true;
    text.scrollTop = mark.offsetTop - text.clientHeight / 3;
    if (!goThere) return;
    text.focus({ preventScroll: true });
    mark.scrollIntoView({ block: "center" });
  }
}
