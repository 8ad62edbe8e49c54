// What the list of dialogues holds, and what it can be filtered by.

// An item is one episode, or the two of a match. Each of its tasks has a mark for each side.
function listItems(data) {
  let number = 0;
  for (const row of data.rows) for (const mark of row.tasks) mark.number = number++;
  const items = (data.matches ?? data.rows.map((_, i) => [i])).map(([a, b, pair, repeat, only = -1]) => {
    const refs = b === undefined ? [a] : [a, b];
    const rows = refs.map((ref) => data.rows[ref]);
    const positions = only >= 0 ? [only] : rows[0].tasks.map((mark) => mark.task);
    const tasks = positions.map((position) => rows.map((row) => row.tasks.find((mark) => mark.task === position)));
    const alone = only >= 0 ? only : rows[0].task; // the task, if the episode is one task of its dialogue
    return { refs, rows, tasks, pair, repeat, alone, order: [pair ?? 0, rows[0].start, rows[0].member, alone ?? 0, repeat ?? 0] };
  });
  items.sort((x, y) => x.order.map((n, i) => n - y.order[i]).find(Boolean) ?? 0);
  // A key goes by the episode's place in its run, so a link holds when the page is written again.
  const taken = new Set();
  for (const item of items) {
    const { start, member } = item.rows[0];
    item.key = [start, member && "m" + member, item.alone !== undefined && "t" + (item.alone + 1), item.pair && "p" + item.pair, item.repeat && "r" + item.repeat]
      .filter((part, i) => part || i === 0).join("-");
    while (taken.has(item.key)) item.key += "x"; // in pooled runs
    taken.add(item.key);
  }
  return items;
}

// Each facet gives an item's values, or those of one task. All the chosen values of
// task facets must hold of one task.
function listFacets(pairs) {
  const whole = (item) => (item.rows[0].failure ? "failed on our side" : item.tasks.flat().every((mark) => mark.success) && "all tasks succeeded");
  const outcomes = ([a, b], item) => [
    b && a.success && !b.success && "lost a task in B",
    b && !a.success && b.success && "gained a task in B",
    (!a.success || (b && !b.success)) && "has a failed task",
    (a.fallback || b?.fallback) && "user fell back",
    whole(item),
  ];
  return {
    outcome: { ofTask: outcomes, ofItem: (item) => [whole(item)] },
    policy: { ofItem: (item) => (pairs?.length > 1 ? [pairs[item.pair].policy] : []) },
    noise: { ofItem: (item) => item.rows.map((row) => row.noise) },
    "task type": { ofTask: ([mark]) => [mark.type] },
    intent: { ofTask: ([mark]) => [mark.intent] },
    miss: { ofTask: (marks) => marks.flatMap((mark) => mark.classes ?? []) },
    charge: { ofTask: (marks) => marks.flatMap((mark) => mark.charges ?? []) },
    domain: { ofTask: ([mark]) => [mark.domain] },
    difficulty: { ofTask: ([mark]) => [mark.difficulty && "difficulty " + mark.difficulty] },
  };
}

function facetValues(facet, items) {
  const values = new Set();
  for (const item of items) {
    for (const value of facet.ofItem?.(item) ?? []) values.add(value);
    for (const marks of facet.ofTask ? item.tasks : []) for (const value of facet.ofTask(marks, item)) values.add(value);
  }
  return [...values].filter(Boolean).sort();
}

// matchItem returns null, or the positions of the tasks that make the item match.
// They are none if it matches as a whole. chosen holds [facet, value] pairs.
function matchItem(item, chosen, text, tasksWithText) {
  const tests = [];
  for (const [facet, value] of chosen) {
    if (facet.ofItem?.(item).includes(value)) continue;
    if (!facet.ofTask) return null;
    tests.push((marks) => facet.ofTask(marks, item).includes(value));
  }
  if (!item.rows[0].id.toLowerCase().includes(text)) tests.push((marks) => marks.some((mark) => tasksWithText.has(mark.number)));
  if (tests.length === 0) return [];
  const matching = item.tasks.filter((marks) => tests.every((test) => test(marks)));
  return matching.length > 0 ? matching.map(([mark]) => mark.task) : null;
}
