// The list of dialogues beside the open one. It shows one page of rows at a time.
// The address holds the filters and the open dialogue: #dialogues?d=12&task=3&q=oslo.

const PAGE_ROWS = 50;

function browserView(data) {
  const pairs = data.comparison?.pairs;
  const items = listItems(data), facets = listFacets(pairs);
  const list = el(".list", { role: "listbox", ariaLabel: "dialogues", tabIndex: 0 });
  const pager = el(".pager"), detail = el("article", { tabIndex: 0, ariaLabel: "the open dialogue" });
  const search = el("input", { type: "search", placeholder: "words or a scenario id", ariaLabel: "words or a scenario id", oninput: () => filter() });
  const selects = Object.entries(facets).map(([name, facet]) => {
    const values = facetValues(facet, items);
    return values.length > 0 && select(name, [["", "any " + name], ...values.map((v) => [v, words(v)])], () => filter());
  }).filter(Boolean);
  let found = [], at = -1, firstShown = -1; // found holds {item, tasks}
  let filtering = 0; // counts the searches, so that a slow one cannot overtake a later one

  async function filter(key, task) {
    const mine = ++filtering;
    const text = search.value.trim().toLowerCase();
    const tasksWithText = text ? await tasksWith(searchWords(text)) : null;
    if (mine !== filtering) return;
    const chosen = selects.filter((s) => s.value).map((s) => [facets[s.name], s.value]);
    found = items.map((item) => ({ item, tasks: matchItem(item, chosen, text, tasksWithText) })).filter((hit) => hit.tasks);
    firstShown = -1;
    const wanted = key ? found.findIndex((hit) => hit.item.key === key) : 0;
    await open(Math.max(0, wanted), wanted < 0 ? undefined : task);
    if (wanted < 0) detail.prepend(el("p.note", "The dialogue that the link names is not in this page."));
  }

  function showPage(from) {
    firstShown = from;
    const shown = found.slice(from, from + PAGE_ROWS);
    const turn = (label, to) => el("button", { disabled: to < 0 || to >= found.length, tabIndex: -1, onclick: () => open(to) }, label);
    const range = shown.length ? `${count(from + 1)}–${count(from + shown.length)} of ${count(found.length)}` : "no dialogue matches";
    pager.replaceChildren(turn("previous", from - PAGE_ROWS), el("span", { role: "status" }, range), turn("next", from + PAGE_ROWS));
    list.replaceChildren(...shown.map((hit, i) => el(".row", { role: "option", id: "row-" + i, onclick: () => open(from + i) }, rowView(hit, pairs))));
    list.scrollTop = 0;
  }

  function address(item, task) {
    const state = [["d", item?.key], ["task", task + 1], ["q", search.value], ...selects.map((s) => [s.name, s.value])];
    return "#dialogues?" + new URLSearchParams(state.filter(([, value]) => value));
  }

  async function open(index, task) {
    at = index;
    const hit = found[index], from = index - (index % PAGE_ROWS);
    if (from !== firstShown) showPage(from);
    [...list.children].forEach((row, i) => (row.ariaSelected = String(from + i === index)));
    list.setAttribute("aria-activedescendant", "row-" + (index - from));
    list.children[index - from]?.scrollIntoView({ block: "nearest" });
    if (!root.closest("[hidden]")) history.replaceState(null, "", address(hit?.item, task));
    const view = hit ? await load(hit.item) : [];
    if (found[at] !== hit) return;
    detail.replaceChildren(el("", view));
    detail.scrollTop = 0;
    const marked = task === undefined ? (hit?.tasks ?? []) : [task];
    for (const section of detail.querySelectorAll("[data-task]")) section.classList.toggle("matching", marked.includes(Number(section.dataset.task)));
    scrollTo(detail.querySelector(".matching"));
    highlight(detail, searchWords(search.value));
  }

  async function load(item) {
    try {
      const sides = await Promise.all(item.refs.map((ref) => loadDialogue(data, ref)));
      const names = pairs ? [pairs[item.pair].a.name, pairs[item.pair].b.name] : [];
      return dialogueView(item, sides, names, (task) => address(item, task), data.files);
    } catch (error) {
      return el("p.note", "This dialogue is damaged: " + error);
    }
  }

  const offset = (section) => section.getBoundingClientRect().top - detail.getBoundingClientRect().top;
  const scrollTo = (section) => section && (detail.scrollTop += offset(section));
  const sections = () => [...detail.querySelectorAll("[data-task]")];
  const move = (by) => open(Math.max(0, Math.min(found.length - 1, at + by)));
  const anywhere = {
    j: () => move(1), k: () => move(-1), "/": () => search.focus(),
    n: () => scrollTo(sections().find((section) => offset(section) > 1)),
    p: () => scrollTo(sections().findLast((section) => offset(section) < -1)),
  };
  const inList = {
    ArrowDown: () => move(1), ArrowUp: () => move(-1), PageDown: () => move(PAGE_ROWS), PageUp: () => move(-PAGE_ROWS),
    Home: () => move(-Infinity), End: () => move(Infinity), Enter: () => detail.focus(),
  };
  addEventListener("keydown", (event) => {
    if (root.closest("[hidden]") || event.ctrlKey || event.metaKey || event.altKey) return;
    const typing = event.target.matches("input, select");
    const leaving = event.key === "Escape" || (event.key === "Enter" && event.target === search);
    const action = leaving ? () => list.focus() : !typing && (anywhere[event.key] ?? (event.target === list && inList[event.key]));
    if (!action) return;
    event.preventDefault();
    action();
  });

  const keys = [["j k", "dialogue"], ["n p", "task"], ["/", "search"], ["Enter", "read"], ["Esc", "list"]];
  const help = el("small.keys", keys.map(([key, does]) => el("span", el("kbd", key), " " + does)));
  const root = el(".browser", el("aside", el(".filters", search, selects), pager, list, help), detail);
  // visit is called whenever the address names this tab. One with no state leaves all as it was.
  root.visit = (state) => {
    list.focus({ preventScroll: true });
    if (state.size === 0 && at >= 0) return;
    search.value = state.get("q") ?? "";
    for (const s of selects) s.selectedIndex = Math.max(0, [...s.options].findIndex((option) => option.value === state.get(s.name)));
    filter(state.get("d"), state.has("task") ? state.get("task") - 1 : undefined);
  };
  return root;
}

let lastChunks = []; // the next dialogue is most often in the same chunk

async function loadDialogue(data, ref) {
  const id = "chunk-" + Math.floor(ref / data.perChunk);
  const kept = lastChunks.find((chunk) => chunk.id === id) ?? { id, content: unpack(id) };
  lastChunks = [kept, ...lastChunks.filter((chunk) => chunk !== kept)].slice(0, 4);
  const chunk = await kept.content;
  return { ...chunk.dialogues[ref % data.perChunk], ...chunk.offers[ref % data.perChunk] };
}

function rowView({ item, tasks }, pairs) {
  const first = item.rows[0];
  const about = [
    pairs?.length > 1 && pairs[item.pair].policy, "start " + first.start, [...new Set(item.rows.map((row) => row.noise))].join(" / "),
    first.member > 0 && "member " + first.member, item.repeat > 0 && "repeat " + item.repeat, item.alone !== undefined && "task " + (item.alone + 1),
  ];
  const markView = (mark) => el("span.mark" + (mark.success ? ".good" : ".bad") + (tasks.includes(mark.task) ? ".hit" : ""), { title: mark.type }, mark.success ? "✓" : "✗");
  const sideView = (row, side) => (row.failure ? chip("failed", "warn") : [item.tasks.map((marks) => markView(marks[side])), " ", row.reward.toFixed(2)]);
  return [
    el("", el(".id", { title: first.id }, first.id), el("small", about.filter(Boolean).join(" · "))),
    el("", item.rows.map((row, side) => el(".marks", sideView(row, side)))),
  ];
}
