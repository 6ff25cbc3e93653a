/** A failure in words for the reader. `field` names the input that is at fault. */
class Problem extends Error {
  constructor(message, field) {
    // A message may begin with a file's name, which must stay as it is.
    super(message.replace(/^[a-z](?=[a-z]* [^:]*$)/, (letter) => letter.toUpperCase()));
    this.field = field;
  }
}

const LOST = "The service did not answer. Check that it is running, and try again.";

/** POSTs a form or a JSON value, and gives the response if it is no refusal. */
async function post(path, body, signal, accept = "application/json") {
  const headers = { Accept: accept };
  const token = document.getElementById("token");
  if (/^[ -~]+$/.test(token.value)) headers.Authorization = `Bearer ${token.value.trim()}`;
  if (!(body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(path, { method: "POST", headers, body, signal }).catch(() => {
    throw new Problem(LOST);
  });
  if (response.ok) return response;
  if (response.status === 401) {
    token.parentElement.hidden = false;
    throw new Problem("Enter the service's access token above, and try again.", "token");
  }
  const refusal = await response.json().catch(() => ({ error: LOST }));
  throw new Problem(refusal.error, refusal.field);
}

/** The events of a long request, as they arrive. */
async function* events(path, body, signal) {
  const response = await post(path, body, signal, "application/x-ndjson");
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) throw new Problem(LOST);
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      signal.throwIfAborted();
      if (event.event === "error") throw new Problem(event.error, event.field);
      yield event;
      if (event.event === "result") return;
    }
  }
}

const reports = new Map();

/** A link to the page that `--html` writes, filled in here so that nothing is stored. */
async function reportLink(path, data, signal) {
  const empty = await (await fetch(path, { signal })).text();
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  const page = empty.replace(">null</script>", () => `>${json}</script>`);
  const shape = Object.keys(data).join();
  URL.revokeObjectURL(reports.get(shape));
  reports.set(shape, URL.createObjectURL(new Blob([page], { type: "text/html" })));
  return el("a", { href: reports.get(shape), download: "report.html" }, "Download the report");
}

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

/** The files that were dropped on a text box or chosen beside it. */
class Files {
  constructor(box, input) {
    this.files = [];
    this.box = box;
    this.input = input;
    this.list = box.parentElement.querySelector(".files");
    input.addEventListener("change", () => this.add(input.files));
    box.addEventListener("dragover", (event) => carriesFiles(event) && box.classList.add("over"));
    box.addEventListener("dragleave", () => box.classList.remove("over"));
    box.addEventListener("drop", (event) => {
      box.classList.remove("over");
      if (carriesFiles(event)) this.add(event.dataTransfer.files);
    });
  }

  add(added) {
    const names = Array.from(added, (file) => file.name);
    const all = [...this.files.filter((file) => !names.includes(file.name)), ...added];
    this.set(this.input.multiple ? all : all.slice(-1));
    this.input.value = "";
  }

  set(files) {
    this.files = files;
    // One file stands in for the text, which is kept for when the file is removed.
    this.box.disabled = !this.input.multiple && files.length > 0;
    const item = (file) => {
      const click = () => {
        this.set(this.files.filter((other) => other !== file));
        this.input.focus();
      };
      const remove = { type: "button", class: "link", "aria-label": `Remove ${file.name}`, click };
      return el("li", {}, file.name, " ", el("button", remove, "Remove"));
    };
    this.list.replaceChildren(...files.map(item));
  }

  /** Adds the files and the typed text to a form. As a file, the text keeps its line ends. */
  addTo(form, typedName) {
    const typed = !this.box.disabled && this.box.value.trim();
    if (typed) form.append(this.box.name, new Blob([this.box.value]), typedName);
    for (const file of this.files) form.append(this.box.name, file);
    return form.has(this.box.name);
  }
}

const views = [];

function showView() {
  const shown = views.find((view) => `#${view.id}` === location.hash) ?? views[0];
  for (const view of views) {
    view.section.hidden = view !== shown;
    if (view === shown) view.link.setAttribute("aria-current", "page");
    else view.link.removeAttribute("aria-current");
  }
}

/**
 * Gives the form in `#<id>-view` a tab, buttons, progress and errors. `example()` fills it in, and
 * `run({signal, strict, result, progress, reveal})` does its work and draws into `result`.
 */
function addView({ id, title, action, example, run }) {
  const section = document.getElementById(`${id}-view`);
  const form = section.querySelector("form");
  const button = (text, click) => el("button", { type: "button", class: "button", click }, text);
  const submit = el("button", { type: "submit", class: "button" }, action);
  const strict = el("input", { type: "checkbox" });
  const bar = el("progress", { hidden: true, "aria-label": "Progress" });
  const words = el("span", { role: "status" });
  const error = el("p", { class: "error", role: "alert" });
  const result = el("div", { class: "result" });
  let running = null;

  const cancel = button("Cancel", () => running.abort());
  const tryExample = button("Try an example", () => {
    example();
    form.requestSubmit();
  });
  cancel.hidden = true;
  const progress = (text, share) => {
    words.textContent = text;
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  };
  // The buttons stay in sight above the result, so that it can still be cancelled.
  const reveal = () => {
    if (result.getBoundingClientRect().bottom > innerHeight) actions.scrollIntoView();
  };
  const fail = (problem) => {
    error.textContent = problem instanceof Problem ? problem.message : LOST;
    const input = document.getElementById(problem.field?.match(/^\w+/)[0]);
    input?.setAttribute("aria-invalid", "true");
    input?.focus();
  };

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    running?.abort();
    const own = (running = new AbortController());
    for (const input of document.querySelectorAll("[aria-invalid]")) input.ariaInvalid = null;
    error.textContent = "";
    result.replaceChildren();
    bar.hidden = cancel.hidden = false;
    progress("Working…");
    let ending = "Done.";
    try {
      await run({ signal: own.signal, strict: strict.checked, result, progress, reveal });
    } catch (problem) {
      ending = own.signal.aborted ? "Cancelled." : "";
      if (!own.signal.aborted) fail(problem);
    }
    if (running !== own) return;
    if (document.activeElement === cancel) submit.focus();
    bar.hidden = cancel.hidden = true;
    progress(ending);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
    if (event.key === "Escape") running?.abort();
  });

  const proofsOnly = el("label", {}, strict, " Accept only proofs");
  const status = el("p", { class: "status" }, bar, words, cancel);
  const actions = el("div", { class: "actions" }, submit, tryExample, proofsOnly, status);
  form.append(actions, error);
  section.append(result);
  const link = el("a", { href: `#${id}` }, title);
  document.querySelector("nav").append(link);
  views.push({ id, section, link });
  showView();
}

addEventListener("hashchange", showView);
// A file dropped anywhere else would replace the page, and all that was typed.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => carriesFiles(event) && event.preventDefault());
}
