// The summary of one run.

function reportView(data) {
  const r = data.report;
  const measures = Object.fromEntries(data.measures.map((m) => [m.key, m]));
  const figure = (key, x) => (measures[key].rate ? percent(x) : fixed(x));
  const line = (slice, key) => [bar(slice[key], slice.intervals[key]), figure(key, slice[key])];

  const tiles = ["task_accuracy", "session_accuracy", "mean_reward", "optimal_path_rate", "progress_rate", "user_fallback_rate"].map((key) => {
    const range = r.intervals[key]?.map((x) => figure(key, x)).join(" to ");
    return el(".tile", el("span", measures[key].label), el("b", figure(key, r[key])), el("small", range ?? (r[key] === null ? "no such task" : "one dialogue")));
  });

  const breakdowns = el(".cards");
  const showBreakdowns = (key) => breakdowns.replaceChildren(...data.breakdowns.filter((b) => b.label && r.by[b.key].length > 1).map((b) =>
    card("By " + b.label, table(["", "tasks", "", measures[key].label], r.by[b.key].map((s) => [words(s.name), count(s.tasks), ...line(s, key)])))));
  const overTasks = data.measures.filter((m) => m.key !== "mean_reward" && m.key !== "session_accuracy");
  showBreakdowns(overTasks[0].key);

  const stages = ["tool_selection", "parameter_identification", "content_filling"];
  const stageRows = r.by.noise.flatMap((s) => stages.map((key, i) => [i ? "" : s.name, el("span.quiet", measures[key].label), ...line(s, key)]));
  const components = ["path", "state", "goals", "subgoals", "claims", "conduct", "efficiency"].map((key) => [measures[key].label, ...line(r, key)]);

  return [
    el("p.quiet", `${data.files.join(", ")}: ${count(r.episodes)} episodes (${count(r.failed_episodes)} failed), ${count(r.tasks)} tasks, ${count(r.dialogues)} dialogues. Ranges are 95% intervals.`),
    settingChips(r.settings, data.settingNames), notes(r.notes), el(".tiles", tiles),
    el(".cards.wide.lead", accuracyCard(r), dropCard(r, measures)),
    el("h2", "Breakdowns ", select("measure", overTasks.map((m) => [m.key, m.label]), (e) => showBreakdowns(e.target.value))),
    breakdowns,
    el("h2", "Details"),
    el(".cards.flow",
      countsCard("Failed tasks, by class of miss", r.failure_classes, "miss"),
      countsCard("Charged tasks, by conduct", r.charges, "charge"),
      card("Reward components", table([], components)),
      stageRows.length > 0 && card("RoTBench's stages, by noise", table([], stageRows)),
      r.groups > 0 && groupsCard(r),
      countsCard("Truncated episodes, by limit", r.limits),
      countsCard("Failed episodes, by cause", r.failure_causes),
      card("Cost", costTable(r.cost, r.episodes))),
  ];
}

// With a facet, each name leads to the dialogues that have it.
function countsCard(title, counts, facet) {
  const rows = ranked(counts);
  const label = (name) => (facet ? el("a", { href: "#dialogues?" + new URLSearchParams({ [facet]: name }) }, words(name)) : words(name));
  return rows.length > 0 && card(title, table([], rows.map(([name, n]) => [label(name), el(".track", span("fill.bad", 0, n / rows[0][1])), count(n)])));
}

function groupsCard(r) {
  const rows = r.pass.map((p) => [
    p.k, bar(p.pass_at_k, p.pass_at_k_interval), percent(p.pass_at_k), bar(p.pass_hat_k, p.pass_hat_k_interval), percent(p.pass_hat_k),
  ]);
  return card("Groups", table(["k", "", "pass@k", "", "pass^k"], rows),
    el("p.quiet", `${percent(r.no_variance_group_rate)} of ${count(r.groups)} groups have no variance in reward.`));
}
