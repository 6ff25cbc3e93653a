{
  const byId = (id) => document.getElementById(id);
  const answer = new Files(byId("answer"), byId("answer-file"));
  const sources = new Files(byId("sources"), byId("source-files"));

  addView({
    id: "verify",
    title: "Check an answer",
    action: "Check",
    example() {
      answer.set([]);
      sources.set([]);
      answer.box.value =
        "Gift cards cannot be returned. Return shipping costs $9. Support is open on Sundays.";
      sources.box.value =
        "# Returns\n\nMost items can be returned within 30 days of delivery. " +
        "Gift cards cannot be returned. Return shipping costs $6.";
    },
    async run({ signal, strict, result, progress, reveal }) {
      const form = new FormData();
      form.append("strict", strict);
      if (!answer.addTo(form, "answer")) throw new Problem("Give an answer to check.", "answer");
      if (!sources.addTo(form, "Pasted text")) {
        throw new Problem("Give a source: paste one, or add a file.", "sources");
      }
      progress("Reading the sources…");
      let view;
      for await (const { event, ...data } of events("v1/verify", form, signal)) {
        if (event === "start") {
          view = new ClaimsView(result, data);
          reveal();
        } else if (event === "claim") {
          view.decided(data.number, data.claim);
        } else {
          view.chooseWorst();
          view.summary.append(await reportLink("empty-report", { ...view.data, ...data.result }, signal));
        }
        const all = view.data.claims.length;
        const done = view.data.claims.filter((claim) => claim.label).length;
        progress(`Checked ${done} of ${counted(all, "claim")}…`, done / (all || 1));
      }
    },
  });
}
