// Two tabs, each built when it is first opened. The address's fragment names the open one.

unpack("data").then((data) => {
  document.title = data.report ? "wildgym report" : "wildgym comparison";
  const tabs = [["summary", data.report ? reportView : comparisonView], ["dialogues", browserView]].map(([name, build]) => (
    { name, build, link: el("a", { href: "#" + name }, name), view: el("main." + name) }));
  document.body.append(el("header", el("h1", document.title), el("nav", tabs.map((tab) => tab.link))), ...tabs.map((tab) => tab.view));
  const show = () => {
    const [name, state] = location.hash.slice(1).split("?");
    const open = tabs.find((tab) => tab.name === name) ?? tabs[0];
    for (const tab of tabs) [tab.view.hidden, tab.link.ariaCurrent] = [tab !== open, String(tab === open)];
    if (!open.content) open.view.append(el("", (open.content = open.build(data))));
    open.content.visit?.(new URLSearchParams(state));
  };
  addEventListener("hashchange", show);
  show();
}).catch((error) => document.body.append(el("p.note", "This page is damaged, or the browser is too old for it: " + error)));
