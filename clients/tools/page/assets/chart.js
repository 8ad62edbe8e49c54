// Accuracy by noise and by difficulty, and the paired drop.

// columnChart draws groups of columns on [0, 1]. A group is [label, slices], with one
// slice or null for each series.
function columnChart(key, groups, series) {
  const column = (slice, i) => {
    if (!slice || slice[key] === null) return el(".column");
    const [low, high] = slice.intervals[key] ?? [];
    const fill = el(".level.series" + (series.length > 1 ? i % 5 : 2), el("span", Math.round(100 * slice[key]))), range = low !== undefined && el(".range");
    fill.style.height = 100 * slice[key] + "%";
    if (range) Object.assign(range.style, { bottom: 100 * low + "%", height: 100 * (high - low) + "%" });
    const title = `${series[i] ?? ""} ${percent(slice[key])} of ${count(slice.tasks)} tasks` + (range ? `, ${percent(low)} to ${percent(high)}` : "");
    return el(".column", { title: title.trim(), role: "img", ariaLabel: title }, fill, range);
  };
  return [
    el(".chart", el(".axis", ["100%", "50%", "0%"].map((tick) => el("span", tick))),
      groups.map(([label, slices]) => el(".group", el(".columns", slices.map(column)), el("small", label)))),
    series.length > 1 && el(".legend", series.map((name, i) => el("span", el("i.series" + (i % 5)), name))),
  ];
}

// accuracyCard is absent if the run has one level of noise and one difficulty.
function accuracyCard(r) {
  const levels = r.by.noise, difficulties = r.by.difficulty;
  if (difficulties.length > 1) {
    const cell = (difficulty, level) => r.by.difficulty_and_noise.find((s) => s.name === `${difficulty.name}/${level.name}`);
    const groups = difficulties.map((d) => ["difficulty " + d.name, levels.map((level) => cell(d, level))]);
    return card(levels.length > 1 ? "Task accuracy by difficulty and noise" : "Task accuracy by difficulty", columnChart("task_accuracy", groups, levels.map((s) => s.name)));
  }
  return levels.length > 1 && card("Task accuracy by noise", columnChart("task_accuracy", levels.map((s) => [s.name, [s]]), []));
}

// differencePlots returns a function that draws a difference and its interval, on one scale for all of these.
function differencePlots(differences) {
  const all = differences.flatMap(([value, interval]) => [value, ...(interval ?? [])]);
  const low = Math.min(-0.05, ...all), high = Math.max(0.05, ...all);
  const at = (x) => 0.05 + (0.9 * (x - low)) / (high - low);
  return (value, interval, [above, below]) => {
    const tone = interval?.[0] > 0 ? above : interval?.[1] < 0 ? below : "";
    return el(".track.bare", span("zero", at(0)), interval && span("whisker", ...interval.map(at)), span("dot" + tone, at(value)));
  };
}

function dropCard(r, measures) {
  const keys = ["tool_selection", "parameter_identification", "content_filling", "task_accuracy"];
  const plot = differencePlots(r.paired_drop.flatMap((level) => keys.map((key) => [level.measures[key].drop, level.measures[key].interval])));
  const rows = r.paired_drop.flatMap((level) => keys.map((key, i) => {
    const m = level.measures[key];
    return [i ? "" : level.noise, el("span.quiet", measures[key].label), plot(m.drop, m.interval, [".bad", ".good"]), signed(m.drop), el("span.quiet", m.interval?.map(signed).join(" to "))];
  }));
  return rows.length > 0 && card("Paired drop from clean", table(["", "", "", "clean − noisy", "95% interval"], rows));
}
