// Building blocks. All text enters the page through el(), as text nodes.
"use strict";

// el("td.num", {title: "…"}, "text", child, [children]); null and false are skipped.
function el(spec, ...parts) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes);
  for (const part of parts.flat(Infinity)) {
    if (part === null || part === undefined || part === false) continue;
    if (part instanceof Node || typeof part !== "object") node.append(part);
    else Object.assign(node, part);
  }
  return node;
}

const words = (name) => String(name ?? "").replaceAll("_", " ");
const count = (n) => n.toLocaleString("en");
const fixed = (x) => (x === null ? "–" : (x ?? 0).toFixed(3));
const percent = (x) => (x === null ? "–" : (100 * x).toFixed(1) + "%");
const signed = (x) => (x < 0 ? "−" : "+") + Math.abs(x).toFixed(3);
const ranked = (counts) => Object.entries(counts).sort((a, b) => b[1] - a[1]);

async function unpack(id) {
  const bytes = Uint8Array.from(atob(document.getElementById(id).textContent), (c) => c.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const card = (title, ...content) => el("section.card", el("h3", title), content);
const chip = (text, tone = "plain") => el("span.chip." + tone, text);
const notes = (list) => list.map((note) => el("p.note", note));

function table(heads, rows) {
  const line = (tag, cells) => el("tr", cells.map((cell) => el(tag, cell)));
  return el("table", el("thead", line("th", heads)), el("tbody", rows.map((cells) => line("td", cells))));
}

function select(label, options, onchange) {
  const choices = options.map(([value, text]) => el("option", { value }, text));
  return el("select", { ariaLabel: label, name: label, onchange }, choices);
}

function settingChips(settings, names) {
  const shown = names.filter((name) => settings[name]);
  return el(".settings", shown.map((name) => el("span", el("i", words(name)), " ", settings[name].join(", "))));
}

// A mark on a track, from one share of its width to another.
function span(kind, from, to) {
  const mark = el("span." + kind);
  mark.style.left = 100 * from + "%";
  if (to !== undefined) mark.style.width = 100 * (to - from) + "%";
  return mark;
}

// A bar on [0, 1], with its interval as a whisker.
function bar(value, interval) {
  const title = interval ? `95% interval ${fixed(interval[0])} to ${fixed(interval[1])}` : "";
  return el(".track", { title }, value !== null && span("fill", 0, value), interval && span("whisker", ...interval));
}

function costTable(cost, episodes) {
  const rows = Object.entries(cost).map(([role, u]) => [
    role, count(u.calls), count(u.prompt_tokens), count(u.completion_tokens),
    count(Math.floor((u.prompt_tokens + u.completion_tokens) / episodes)),
  ]);
  if (!rows.length) return el("p.quiet", "No model was called.");
  return table(["role", "calls", "prompt tokens", "completion tokens", "an episode"], rows);
}
