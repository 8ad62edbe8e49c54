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

function dialogueView(row, sides) {
  const across = (build) => el(sides.length > 1 ? ".sides" : ".single", sides.map((d, i) => el("", build(d, i))));
  const history = (d) => d.messages.slice(0, Math.max(0, d.opening - 1)).filter((m) => m.role !== "system");
  return [
    el("h2", row.id, " ", chip("noise: " + row.noise)),
    across((d, i) => [
      el("p.quiet", sides.length > 1 && el("b", "AB"[i] + ": "), d.user + " user", d.persona && ", persona " + d.persona || null, d.limit && ", truncated by " + d.limit || null),
      d.failure ? el("p.note", "It failed on our side, and counts in no mean: " + d.failure) : null,
      history(d).length > 0 && lazy("Golden history", () => history(d).map(messageView)),
    ]),
    (sides[0].grades ?? []).map((_, task) => across((d) => taskView(d.grades[task], d.traces?.[task] ?? {}))),
    across((d) => lazy("Messages as the agent saw them, with noise", () => (d.messages ?? []).map(messageView))),
  ];
}

function messageView(m) {
  return el(".event", el(".who", m.role), el("", folded(".said", m.content),
    (m.tool_calls ?? []).map((call) => folded("code", `${call.function.name} ${call.function.arguments}`))));
}

function taskView(grade, trace) {
  const golden = trace.golden ?? [];
  const parts = [["path", grade.path ?? 0], ["state", grade.state ?? 0], ["goals", grade.goals], ["subgoals", grade.subgoals]];
  if (grade.success) parts.push(["efficiency", grade.efficiency]);
  const block = (title, items) => items?.length > 0 && [el("h4", title), items];
  return el("section.card.task",
    el("h3", `Task ${(grade.task ?? 0) + 1} `, chip(grade.type), grade.intent ? chip(words(grade.intent)) : null,
      grade.status !== "finished" && chip(grade.status, "warn"), grade.spelled_out && chip("spelled out", "warn"),
      el("span.score", chip(grade.success ? "success" : "failure", grade.success ? "good" : "bad"), fixed(grade.reward))),
    el(".halves",
      el("", (trace.events ?? []).map((event) => eventView(event, golden))),
      el(".verdicts",
        el("p.quiet", parts.filter(([, x]) => x !== undefined).map(([name, x]) => `${name}\u00a0${x.toFixed(2)}`).join(" · ")),
        block("Why", grade.reasons?.map((r) => el("p", chip(words(r.kind), grade.success ? "plain" : "bad"), folded("span", r.detail)))),
        block("Golden graph", golden.map((node) => nodeView(node, golden))),
        block("State changes", trace.changes?.map(changeView)),
        block("Subgoals", grade.verdicts?.map(verdictView)))));
}

const nodeName = (id, golden) => "#" + (golden.findIndex((node) => node.id === id) + 1);

function eventView(event, golden) {
  const reached = event.node ? chip("golden " + nodeName(event.node, golden), "good") : null;
  if (event.kind === "user") {
    const turn = event.user ?? {};
    return el(".event.user", el(".who", "user"), el("", folded(".said", event.text, 2000),
      el(".tags", chip(turn.move), turn.voice !== "scripted" && chip(turn.voice, turn.voice === "fallback" ? "warn" : "plain"),
        turn.rejections?.map((why) => folded(".quiet", "rejected: " + why)))));
  }
  if (event.kind === "text") {
    return el(".event", el(".who", "agent"), el("", folded(".said", event.text), el(".tags", chip("heard as " + event.heard), reached)));
  }
  const missed = ["tool_selection", "parameter_identification", "content_filling"].find((stage) => !event[stage]);
  return el(".event.call", el(".who", "call"), el("",
    folded("code", `${event.tool ?? ""} ${spaced(event.arguments)}`), folded("code.quiet", "→\u00a0" + spaced(event.text), 110),
    el(".tags", reached ?? chip("off the golden graph" + (missed ? ": fails " + words(missed) : ""), "warn"), event.problem ? chip(words(event.problem), "bad") : null)));
}

function nodeView(node, golden) {
  const tone = node.reached ? "good" : node.optional ? "plain" : "bad";
  const remarks = [node.optional && "optional", node.after && "after " + node.after.map((id) => nodeName(id, golden)).join(", ")];
  return el(".node", chip((node.reached ? "✓ " : "✗ ") + nodeName(node.id, golden), tone),
    el("", folded("code", node.kind === "call" ? `${node.tool} ${spaced(node.arguments)}` : node.kind), el("small", remarks.filter(Boolean).join(", "))));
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
