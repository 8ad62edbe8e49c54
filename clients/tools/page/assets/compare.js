// The summary of a comparison.

function comparisonView(data) {
  const c = data.comparison;
  const rankings = data.subsets.filter((s) => c.rankings[s.key]?.a.length > 1).map((s) => rankingCard(s.label, c.rankings[s.key]));
  return [
    el("p.quiet", "The same on both sides:"), settingChips(c.shared_settings, data.settingNames),
    rankings.length > 0 && [el("h2", "Ranking by task accuracy"), el(".cards.wide", rankings)],
    c.pairs.map((pair) => [
      el("h2", pair.policy),
      el("p.side", "A: " + pair.a.name), el("p.side", "B: " + pair.b.name),
      el("p.quiet", "The sides differ in: " + (pair.differences.join(", ") || "nothing")),
      notes(pair.notes),
      el(".cards.wide",
        data.subsets.map((s) => subsetCard(data, s.label, pair.subsets[s.key])),
        sidesCard(data, pair),
        pair.spread && spreadCard(pair.spread),
        card("Cost of A", costTable(pair.a.cost, pair.a.episodes)),
        card("Cost of B", costTable(pair.b.cost, pair.b.episodes))),
    ]),
  ];
}

function subsetCard(data, label, subset) {
  const differences = [
    ...data.measures.filter((m) => data.headline.includes(m.key) && subset.measures[m.key]).map((m) => [m.label, subset.measures[m.key]]),
    ...Object.entries(subset.task_accuracy_by_type).map(([type, d]) => [el("span.quiet", "accuracy on " + type), d]),
  ];
  const plot = differencePlots(differences.map(([, d]) => [d.difference, d.interval]));
  const rows = differences.map(([name, d]) => {
    return [name, fixed(d.a), fixed(d.b), plot(d.difference, d.interval, [".good", ".bad"]), signed(d.difference), el("span.quiet", d.interval?.map(signed).join(" to "))];
  });
  if (!subset.tasks) return card(label, el("p.quiet", "No task is left."));
  return card(label, el("p.quiet", `${count(subset.tasks)} paired tasks: ${count(subset.lost)} lost and ${count(subset.gained)} gained in B.`),
    table(["", "A", "B", "", "B − A", "95% interval"], rows));
}

function sidesCard(data, pair) {
  const row = (name, of) => [name, of(pair.a), of(pair.b)];
  const differing = data.settingNames.filter((name) => !data.comparison.shared_settings[name] && (pair.a.settings[name] || pair.b.settings[name]));
  return card("The two sides", { className: "card texts" }, table(["", "A", "B"], [
    row("files", (side) => side.files.join(", ")),
    ...differing.map((name) => row(words(name), (side) => side.settings[name]?.join(", ") ?? "–")),
    row("episodes", (side) => `${count(side.episodes)} (${count(side.failed_episodes)} failed)`),
    row("user fallback rate", (side) => percent(side.user_fallback_rate)),
  ]));
}

function spreadCard(s) {
  const rows = s.task_accuracy.map((accuracy, i) => ["repeat " + i, fixed(accuracy), fixed(s.mean_reward[i])]);
  return card("Between the repeats of B",
    table(["", "task accuracy", "mean reward"], [...rows, ["standard deviation", fixed(s.task_accuracy_sd), fixed(s.mean_reward_sd)]]),
    el("p.quiet", `${percent(s.unstable_task_rate)} of the tasks succeeded in some repeats and failed in others.`));
}

function rankingCard(label, ranking) {
  return card([label, " ", ranking.holds ? chip("holds", "good") : chip("does not hold", "bad")], { className: "card texts" },
    table(["", "A", "B"], ranking.a.map((policy, i) => [i + 1, policy, ranking.b[i]])),
    ranking.reversals.map(([ahead, behind]) => el("p.quiet", `${ahead} leads ${behind} in A, and trails it in B.`)));
}
