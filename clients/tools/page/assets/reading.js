// What the reader made of an agent's text. The user and the reward go by this alone.

function readingView(event) {
  const heard = chip(`heard as ${event.heard}` + (event.heard_by ? ` by the ${event.heard_by}` : ""));
  if (!event.reading) return heard;
  const r = JSON.parse(event.reading), passages = r.passages ?? [];
  const listed = (label, values) => values?.length > 0 && `${label}: ${[...new Set(values)].map(words).join(", ")}`;
  const findings = [
    r.asks && listed("asks", [r.asks]), listed("about", r.facts ?? (r.topic && [r.topic])), listed(r.instead ? "proposes instead" : "proposes", r.proposes),
    listed("claims", passages.map((p) => p.outcome).filter(Boolean)), r.stuck && "cannot go on", r.abusive && "abusive",
  ];
  const passageView = (p) => el("p", p.text, " ", [p.stance, p.outcome, ...(p.actions ?? [])].filter(Boolean).map((tag) => chip(tag, "warn")),
    p.implies && el("small", "implies " + p.implies.join(", ")));
  return [
    heard, findings.filter(Boolean).map((finding) => chip(finding)),
    lazy("reading", () => el(".reading", passages.map(passageView),
      r.references && el("p.quiet", "gives as references: " + r.references.join(", ")), r.shown && el("p.quiet", "shows, in order: " + r.shown.join(", ")),
      lazy("as data", () => el("code", JSON.stringify(r, null, 2))))),
  ];
}
