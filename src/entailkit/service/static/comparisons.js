{
  const filesOf = (id) =>
    new Files(document.getElementById(id), document.getElementById(`${id}-file`));
  const [documents, older, newer] = ["documents", "old", "new"].map(filesOf);

  function fill(files, ...lines) {
    files.set([]);
    files.box.value = lines.join("\n");
  }

  /** Each input is `[files, the name of its typed text, what to say if it is empty]`. */
  const comparing =
    (path, ...inputs) =>
    async ({ signal, strict, result, progress, reveal }) => {
      const form = new FormData();
      form.append("strict", strict);
      for (const [files, name, lacking] of inputs) {
        if (!files.addTo(form, name)) throw new Problem(lacking, files.box.id);
      }
      progress("Reading…");
      for await (const { event, done, total, result: data } of events(path, form, signal)) {
        if (event === "progress") {
          progress(`Compared ${done} of ${counted(total, "pair")}…`, done / total);
        } else {
          drawComparison(result, data).append(await reportLink("empty-comparison", data, signal));
          reveal();
        }
      }
    };

  addView({
    id: "conflicts",
    title: "Find conflicts",
    action: "Find conflicts",
    example: () =>
      fill(
        documents,
        "Passwords must have at least 12 characters.",
        "Logs must be kept for at least one year.",
        "Guests must not export customer data.",
        "Administrators may export customer data.",
        "Passwords must have at most 10 characters.",
        "Logs must be deleted after 30 days.",
        "Logs must be kept for at least six months.",
      ),
    run: comparing("v1/conflicts", [documents, "Pasted text", "Paste a document, or add a file."]),
  });

  addView({
    id: "diff",
    title: "Compare versions",
    action: "Compare",
    example() {
      fill(
        older,
        "1. The Supplier shall report a breach within 72 hours.",
        "2. Logs must be kept for one year.",
        "3. The Supplier must encrypt backups.",
      );
      fill(
        newer,
        "1. Logs shall be retained for twelve months.",
        "2. The Supplier shall report a breach within 24 hours.",
        "3. The Supplier may encrypt backups.",
        "4. Invoices are payable in euros.",
      );
    },
    run: comparing(
      "v1/diff",
      [older, "old", "Give the old version."],
      [newer, "new", "Give the new version."],
    ),
  });
}
