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
    const box = el("div", { class: "text" }, marked(text, placed, wrap));
    return el("div", {}, el("h3", {}, title), box);
  }

  function list(title, texts) {
    const items = texts.map((text) => el("li", {}, text));
    return items.length > 0 && [el("h3", {}, title), el("ul", {}, items)];
  }

  function opinion({ source, label, kind, note }) {
    const said = [label && `suggests ${label}`, kind !== label && kind, note];
    return `${source}: ${said.filter(Boolean).join(", ")}`;
  }

  function weighed({ name, text, side, weight }) {
    const what = name ?? `“${text}” in the ${side}`;
    return `${what} (${weight > 0 ? "for" : "against"}, ${Math.abs(weight).toFixed(2)})`;
  }

  function evidence(why) {
    const weighty = why.evidence.filter((entry) => Math.abs(entry.weight) >= 0.05);
    return [
      list("What each source of evidence said", why.sources.map(opinion)),
      list("Words that mattered", why.influences.map(weighed)),
      list("What weighed most", weighty.map(weighed)),
    ];
  }

  function verdictView(verdict, texts) {
    const why = verdict.explanation;
    const proved = verdict.basis === "proof";
    const words = (side) => why.influences.filter((word) => word.side === side);
    const after = why.steps.map((s) => ({ start: s.hypothesis_start, end: s.hypothesis_end }));
    const unknown = verdict.unknown.length ? [`Unknown: ${verdict.unknown.join(", ")}`] : [];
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
      [...verdict.warnings, ...unknown].map((warning) => el("p", { class: "notice" }, warning)),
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
    async run({ signal, strict, result, reveal }) {
      const texts = { premise: premise.value, hypothesis: hypothesis.value };
      const response = await post("v1/check", { ...texts, strict, explain: true }, signal);
      result.replaceChildren(verdictView(await response.json(), texts));
      reveal();
    },
  });
}
