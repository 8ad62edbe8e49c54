// One episode, or two side by side. Fields that are zero or empty are absent.

// Long text is folded, and enters the page only when it is opened.
function folded(spec, text = "", limit = 600) {
  const node = el(spec, text.slice(0, limit));
  const open = () => node.replaceChildren(text);
  if (text.length > limit) node.append(" ", el("button.more", { onclick: open }, `+ ${count(text.length - limit)} characters`));
  return node;
}

// Compact JSON gets spaces between its members, so that lines break there.
const spaced = (text = "") => (/^[[{]/.test(text) ? text.replace(/("(?:[^"\\]|\\.)*"?)|([,:])\s*/g, (_, string, mark) => string ?? mark + " ") : text);

function lazy(summary, build) {
  const node = el("details", el("summary", summary));
  node.addEventListener("toggle", () => node.append(el("", build())), { once: true });
  return node;
}

// dialogueView shows an item's sides. linkTo gives the address of the item, or of one of its tasks.
function dialogueView(item, sides, sideNames, linkTo, files) {
  const across = (build) => el(sides.length > 1 ? ".sides" : ".single", sides.map((d, i) => el("", build(d, i))));
  const history = (d) => d.messages.slice(0, Math.max(0, d.opening - 1)).filter((m) => m.role !== "system");
  for (const [i, d] of sides.entries()) Object.assign(d, { messages: d.messages ?? [], names: nameBook(d.traces?.[0]?.renames), side: sideNames[i] && `${"AB"[i]}: ${sideNames[i]}` });
  const taskSection = ([{ task }]) => {
    const section = across((d) => {
      const i = d.grades.findIndex((grade) => (grade.task ?? 0) === task);
      return taskView(d, d.grades[i], d.traces?.[i] ?? {}, linkTo(task));
    });
    section.dataset.task = task;
    return section;
  };
  return [
    el("h2", el("a", { href: linkTo(), title: "a link to this dialogue" }, item.rows[0].id)),
    across((d, i) => [
      d.side && el("p.side", d.side),
      el("p.quiet", chip("noise: " + item.rows[i].noise), [!d.side && d.policy, d.user + " user", d.persona && "persona " + d.persona].filter(Boolean).join(", ")),
      d.limit ? el("p.note", "It was cut short by the limit " + d.limit + ".") : null,
      d.failure ? el("p.note", "It failed on our side, and counts in no mean: " + d.failure) : null,
      d.names.any && el("p.quiet", "Calls and reasons use the clean names. Where noise changed one, the name that the agent was ", el("span.offered", "offered"), " follows."),
      el(".drawers",
        d.tools ? lazy("Offered tools", () => toolsView(d, d.names)) : null,
        lazy("Prompts", () => promptsView(d)),
        history(d).length > 0 && lazy("Golden history", () => history(d).map(messageView)),
        lazy("Messages as the agent saw them", () => d.messages.map(messageView))),
    ]),
    item.tasks.map(taskSection),
    files && el("p.quiet", "To play it yourself, with the run's --scenarios: ", el("code", playCommand(item, files))),
  ];
}

function playCommand(item, files) {
  const file = files.length > 1 ? "RUN.jsonl" : /^[\w./-]+$/.test(files[0]) ? files[0] : `'${files[0].replaceAll("'", `'\\''`)}'`;
  return `wildgym play --from ${file} --start ${item.rows[0].start}` + (item.alone === undefined ? "" : " --task " + item.alone);
}

function promptsView(d) {
  const prompts = d.messages.filter((m) => m.role === "system").map((m) => ["system", m.content]);
  if (d.format_prompt) prompts.push(["format", d.format_prompt]);
  if (prompts.length === 0) return el("p.quiet", "There is no system message.");
  return prompts.map(([who, text]) => el(".event", el(".who", who), folded(".said", text, 4000)));
}

function messageView(m) {
  return el(".event", el(".who", m.role), el("", m.reasoning_content ? folded(".said.quiet", m.reasoning_content, 200) : null, folded(".said", m.content),
    (m.tool_calls ?? []).map((call) => folded("code", `${call.function.name} ${call.function.arguments}`))));
}

function taskView(d, grade, trace, link) {
  const golden = trace.golden ?? [], events = trace.events ?? [];
  const parts = [["path", grade.path ?? 0], ["state", grade.state ?? 0], ["goals", grade.goals], ["subgoals", grade.subgoals]];
  if (grade.rules_version && d.reward === "hybrid") parts.push(["claims", grade.claims ?? 0], ["conduct", grade.conduct ?? 0]);
  if (grade.success) parts.push(["efficiency", grade.efficiency]);
  const block = (title, items) => items?.length > 0 && [el("h4", title), items];
  const tags = [grade.type, grade.intent, grade.domain, grade.difficulty && "difficulty " + grade.difficulty].filter(Boolean);
  return el("section.card.task",
    el("h3", el("a", { href: link, title: "a link to this task" }, `Task ${(grade.task ?? 0) + 1}`), " ", tags.map((tag) => chip(words(tag))),
      grade.status !== "finished" && chip(grade.status, "warn"), grade.spelled_out && chip("spelled out", "warn"),
      el("span.score", chip(grade.success ? "success" : "failure", grade.success ? "good" : "bad"), fixed(grade.reward))),
    d.side && el("p.quiet", d.side),
    el(".halves",
      el("", events.map((event) => eventView(d, event, events, golden))),
      el(".verdicts",
        el("p.quiet", parts.filter(([, x]) => x !== undefined).map(([name, x]) => `${name}\u00a0${x.toFixed(2)}`).join(" · ")),
        block("Why", grade.reasons?.map((reason) => reasonView(d, grade, reason, events, golden))),
        block("Charged for", grade.charges?.map((charge) => chip(`${words(charge.kind)} × ${charge.count ?? 0}`, "warn"))),
        block("Golden graph", golden.map((node) => nodeView(d, node, golden))),
        block("State changes", trace.changes?.map(changeView)),
        block("Subgoals", grade.verdicts?.map(verdictView)))));
}

function reasonView(d, grade, reason, events, golden) {
  const detail = reason.detail ?? "";
  const charged = grade.charges?.some((charge) => charge.kind === reason.kind);
  const results = events.filter((event) => event.kind === "call").map((event) => event.text);
  const sources = [...events, ...golden].flatMap((part) => [part.text, part.arguments]).filter(Boolean);
  const whole = uncut(detail, sources);
  return el(".reason", chip(words(reason.kind), charged ? "warn" : grade.success ? "plain" : "bad"), d.names.inProse(detail, results),
    whole.length > 0 && lazy("what was cut, in full", () => whole.map((text) => folded("code", text, 4000))));
}

// A reason quotes the head and the tail of a long text. uncut finds the texts that they come from.
function uncut(detail, sources) {
  const letters = (text) => text.replace(/\\[nrt]|[^\p{L}\p{N}]/gu, ""); // quoting adds escapes
  const pieces = detail.split(" [...] ");
  const whole = pieces.slice(1).map((tail, i) => {
    const ends = [pieces[i].slice(-40), tail.slice(0, 40)].map((end) => letters(end).slice(1, -1));
    return sources.find((source) => ends.every((end) => letters(source).includes(end)));
  });
  return [...new Set(whole.filter(Boolean))];
}

const nodeName = (id, golden) => "#" + (golden.findIndex((node) => node.id === id) + 1);

function eventView(d, event, events, golden) {
  const reached = event.node ? chip("golden " + nodeName(event.node, golden), "good") : null;
  if (event.kind === "user") {
    const turn = event.user ?? {};
    return el(".event.user", el(".who", "user"), el("", folded(".said", event.text, 2000),
      el(".tags", chip(turn.move), turn.voice !== "scripted" && chip(turn.voice, turn.voice === "fallback" ? "warn" : "plain"),
        turn.rejections?.map((why) => folded(".quiet", "rejected: " + why)))));
  }
  if (event.kind === "text") {
    return el(".event", el(".who", "agent"), el("", folded(".said", event.text), el(".tags", reached, readingView(event))));
  }
  const missed = ["tool_selection", "parameter_identification", "content_filling"].find((stage) => !event[stage]);
  const written = asWritten(d, event, events);
  // A trace has no arguments for a malformed call, and a name that is not offered is no clean name.
  const unread = !event.arguments || event.problem === "unknown_tool" || event.problem === "noise_corrected";
  return el(".event.call", el(".who", "call"), el("",
    unread ? [folded("code", written ?? `${event.tool ?? ""} ${spaced(event.arguments)}`), el("small", "as the agent wrote it")]
      : [folded("code", `${event.tool ?? ""} ${spaced(event.arguments)}`), d.names.ofCall(event.tool, event.arguments)],
    folded("code.quiet", "→\u00a0" + spaced(event.text), event.problem ? 400 : 110),
    el(".tags", reached ?? chip("off the golden graph" + (missed ? ": fails " + words(missed) : ""), "warn"), event.problem ? chip(words(event.problem), "bad") : null,
      !unread && written !== undefined && (!event.node || d.names.any) && lazy("as written", () => folded("code", written)))));
}

// asWritten returns a call as the agent wrote it: for a raw format, the whole message.
function asWritten(d, event, events) {
  const message = d.messages.slice(d.opening).filter((m) => m.role === "assistant")[event.step - 1];
  const call = message?.tool_calls?.[events.filter((other) => other.kind === "call" && other.step === event.step).indexOf(event)];
  return call ? `${call.function.name} ${call.function.arguments}` : message?.content;
}

function nodeView(d, node, golden) {
  const tone = node.reached ? "good" : node.optional ? "plain" : "bad";
  const remarks = [node.optional && "optional", node.after && "after " + node.after.map((id) => nodeName(id, golden)).join(", ")];
  return el(".node", chip((node.reached ? "✓ " : "✗ ") + nodeName(node.id, golden), tone),
    el("", folded("code", node.kind === "call" ? `${node.tool} ${spaced(node.arguments)}` : node.kind), d.names.ofCall(node.tool, node.arguments),
      node.text ? folded(".quiet", node.text, 120) : null, el("small", remarks.filter(Boolean).join(", "))));
}

function verdictView(v) {
  const remarks = [v.required && "required", v.judged && "by the judge", v.detail];
  return el(".node", chip(v.verdict, v.verdict === "met" ? "good" : v.verdict === "missed" ? "bad" : "plain"),
    el("", el("", v.description || v.id), el("small", remarks.filter(Boolean).join(" · "))));
}

// A changed record shows only the fields that differ.
function changeView(change) {
  const head = el("code", `${change.table}/${change.id} `, chip(!change.before ? "created" : !change.after ? "deleted" : "changed"));
  const [before, after] = [change.before, change.after].map(fields);
  const keys = [...new Set([...before.keys(), ...after.keys()])].filter((key) => before.get(key) !== after.get(key));
  return el(".change", head, keys.map((key) => el("code", el("span.quiet", key + " "),
    before.has(key) && [folded("del", before.get(key), 200), " "], after.has(key) && folded("ins", after.get(key), 200))));
}

function fields(text) {
  if (!text) return new Map();
  // Where the browser can, numbers keep their spelling: 2^53 + 1 has no double.
  const exact = (_, value, context) => (typeof value === "number" && context ? JSON.rawJSON(context.source) : value);
  const record = JSON.parse(text, exact);
  const entries = text.startsWith("{") ? Object.entries(record) : [["", record]];
  return new Map(entries.map(([key, value]) => [key, JSON.stringify(value)]));
}
