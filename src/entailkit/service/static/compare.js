{
  const premise = document.getElementById("premise");
  const hypothesis = document.getElementById("hypothesis");
  const MEANINGS = {
    entailment: "It follows",
    contradiction: "They contradict",
    neutral: "It does not follow",
  };

  function sentence(title, text, spans) {
    const wrap = (span, slice) => el("mark", { class: "related" }, slice);
    const placed = spans.filter(({ start, end }) => 0 <= start && start < end);
    return el("div", {}, el("h3", {}, title), el("div", { class: "text" }, marked(text, placed, wrap)));
  }

  function list(title, items) {
    return items.length > 0 && [el("h3", {}, title), el("ul", {}, items.map((item) => el("li", {}, item)))];
  }

  function evidence(why) {
    const said = ({ source, label, kind, note }) =>
      `${source}: ${[label && `suggests ${label}`, kind !== label && kind, note].filter(Boolean).join(", ")}`;
    const weighed = (name, weight) => `${name} (${weight > 0 ? "for" : "against"}, ${Math.abs(weight).toFixed(2)})`;
    return [
      list("What each source of evidence said", why.sources.map(said)),
      list("Words that mattered", why.influences.map((w) => weighed(`“${w.text}” in the ${w.side}`, w.weight))),
      list("What weighed most", why.evidence.map((entry) => weighed(entry.name, entry.weight))),
    ];
  }

  function verdictView(verdict, texts) {
    const why = verdict.explanation;
    const proved = verdict.basis === "proof";
    const words = (side) => why.influences.filter((word) => word.side === side);
    const after = why.steps.map((step) => ({ start: step.hypothesis_start, end: step.hypothesis_end }));
    const odds = ([label, share]) => [
      el("span", {}, label),
      el("progress", { value: share, "aria-hidden": "true" }),
      el("span", {}, `${Math.round(100 * share)}%`),
    ];
    return el(
      "div",
      {},
      el(
        "p",
        { class: "summary" },
        badge(STATUS[verdict.label] ?? "pending", verdict.label),
        el("strong", {}, MEANINGS[verdict.label]),
        el("span", { class: "quiet" }, sureness(verdict)),
      ),
      verdict.warnings.map((warning) => el("p", { class: "notice" }, warning)),
      verdict.unknown.length > 0 && el("p", { class: "notice" }, `Unknown: ${verdict.unknown.join(", ")}`),
      el("div", { class: "odds" }, Object.entries(verdict.probabilities).map(odds)),
      el(
        "div",
        { class: "columns" },
        sentence("Premise", texts.premise, proved ? why.steps : words("premise")),
        sentence("Hypothesis", texts.hypothesis, proved ? after : words("hypothesis")),
      ),
      stepList(why.steps, proved),
      !proved && evidence(why),
    );
  }

  addView({
    id: "compare",
    title: "Compare two sentences",
    action: "Compare",
    example() {
      premise.value = "No animal is sleeping in the garden.";
      hypothesis.value = "No dog is sleeping in the garden.";
    },
    async run({ signal, strict, result }) {
      const texts = { premise: premise.value, hypothesis: hypothesis.value };
      const response = await post("v1/check", { ...texts, strict, explain: true }, signal);
      result.replaceChildren(verdictView(await response.json(), texts));
      result.scrollIntoView({ block: "nearest" });
    },
  });
}
