// The list of dialogues, with its filters. It shows one page of rows at a time.

const PAGE_ROWS = 50;

function browserView(data) {
  const pairs = data.comparison?.pairs;
  // An item is one episode, or the two of a match.
  const items = (data.matches ?? data.rows.map((_, i) => [i])).map(([a, b, pair, repeat]) => {
    const refs = b === undefined ? [a] : [a, b];
    return { refs, rows: refs.map((ref) => data.rows[ref]), pair, repeat };
  });
  const order = ({ rows: [row], pair }) => [pair ?? 0, row.start, row.member, row.tasks[0]?.task ?? 0];
  for (const item of items) item.order = order(item);
  items.sort((x, y) => x.order.map((n, i) => n - y.order[i]).find(Boolean) ?? 0);
  const tasksOf = (item) => item.rows.flatMap((row) => row.tasks);
  const flipped = (item, to) => item.rows[0].tasks.some((t, i) => !!t.success !== to && !!item.rows[1].tasks[i].success === to);
  const outcomes = {
    ...(pairs ? { "lost a task in B": (item) => flipped(item, false), "gained a task in B": (item) => flipped(item, true) } : {}),
    "has a failed task": (item) => tasksOf(item).some((t) => !t.success),
    "all tasks succeeded": (item) => !item.rows[0].failure && tasksOf(item).every((t) => t.success),
    "user fell back": (item) => tasksOf(item).some((t) => t.fallback),
    ...(pairs ? {} : { "failed on our side": (item) => item.rows[0].failure }),
  };
  const facets = {
    outcome: (item) => Object.keys(outcomes).filter((name) => outcomes[name](item)),
    policy: (item) => (pairs?.length > 1 ? [pairs[item.pair].policy] : []),
    noise: (item) => [item.rows[0].noise],
    "task type": (item) => item.rows[0].tasks.map((t) => t.type),
    miss: (item) => tasksOf(item).flatMap((t) => t.classes ?? []),
  };

  const list = el(".list"), pager = el(".pager"), detail = el("article");
  const search = el("input", { type: "search", placeholder: "scenario id", ariaLabel: "scenario id", oninput: filter });
  const selects = Object.entries(facets).map(([name, valuesOf]) => {
    const values = [...new Set(items.flatMap(valuesOf))].filter(Boolean).sort();
    return values.length > 0 && select(name, [["", "any " + name], ...values.map((v) => [v, words(v)])], filter);
  }).filter(Boolean);
  let found, current;

  function filter() {
    const chosen = selects.filter((s) => s.value), text = search.value.trim().toLowerCase();
    found = items.filter((item) => item.rows[0].id.toLowerCase().includes(text) && chosen.every((s) => facets[s.name](item).includes(s.value)));
    showPage(0);
  }

  function showPage(from) {
    const shown = found.slice(from, from + PAGE_ROWS);
    const turn = (label, to) => el("button", { disabled: to < 0 || to >= found.length, onclick: () => showPage(to) }, label);
    pager.replaceChildren(turn("previous", from - PAGE_ROWS),
      el("span", shown.length ? `${count(from + 1)}–${count(from + shown.length)} of ${count(found.length)}` : "no dialogue matches"), turn("next", from + PAGE_ROWS));
    list.replaceChildren(...shown.map((item) => el("button.row", { onclick: (e) => open(item, e.currentTarget) }, rowView(item, pairs))));
    list.scrollTop = 0;
    current = null;
    if (shown.length) open(shown[0], list.firstChild);
    else detail.replaceChildren();
  }

  async function open(item, button) {
    current = item;
    for (const other of list.children) other.ariaCurrent = String(other === button);
    const load = async (ref) => (await unpack("chunk-" + Math.floor(ref / data.perChunk)))[ref % data.perChunk];
    let view;
    try {
      view = dialogueView(item.rows[0], await Promise.all(item.refs.map(load)));
    } catch (error) {
      view = el("p.note", "This dialogue is damaged: " + error);
    }
    if (current === item) detail.replaceChildren(el("", view));
  }

  filter();
  return el(".browser", el("aside", el(".filters", search, selects), pager, list), detail);
}

function rowView(item, pairs) {
  const first = item.rows[0];
  const about = [
    pairs?.length > 1 && pairs[item.pair].policy, first.noise, first.member > 0 && "member " + first.member,
    item.repeat > 0 && "repeat " + item.repeat, first.tasks.length === 1 && "task " + (first.tasks[0].task + 1),
  ];
  const marks = (row) => row.tasks.map((t) => el("span.mark." + (t.success ? "good" : "bad"), { title: t.type }, t.success ? "✓" : "✗"));
  return [
    el("", el(".id", { title: first.id }, first.id), el("small", about.filter(Boolean).join(" · "))),
    el("", item.rows.map((row) => el(".marks", row.failure ? chip("failed", "warn") : [marks(row), " ", row.reward.toFixed(2)]))),
  ];
}
