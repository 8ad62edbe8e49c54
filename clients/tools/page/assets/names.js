// Traces and reasons use clean names, and the agent saw and wrote noisy ones. Heavy
// noise even gives one tool the name of another, so each name is shown with its other.

function nameBook(renames = []) {
  const tools = new Map(renames.filter((r) => !r.parameter).map((r) => [r.tool, r.offered]));
  const parameters = (tool) => renames.filter((r) => r.parameter && r.tool === tool);
  const other = (offered) => el("span.offered", `offered as ${offered}`);
  return {
    any: renames.length > 0,
    cleanTool: (offered) => renames.find((r) => !r.parameter && r.offered === offered)?.tool ?? offered,
    cleanParameter: (tool, offered) => parameters(tool).find((r) => r.offered === offered)?.parameter ?? offered,
    // ofCall lists what noise changed of a call in clean names.
    ofCall(tool, text = "") {
      const changed = parameters(tool).filter((r) => text.includes(JSON.stringify(r.parameter) + ":")).map((r) => [r.parameter, r.offered]);
      if (tools.has(tool)) changed.unshift([tool, tools.get(tool)]);
      return changed.length > 0 && el(".renames", changed.map(([clean, offered]) => el("span", clean + " ", other(offered))));
    },
    // inProse follows each clean name of a tool with its other. A result that a reason quotes is left as the agent saw it.
    inProse(text, quoted = []) {
      const end = Math.min(text.length, ...quoted.filter(Boolean).map((q) => text.indexOf(q.slice(0, 24))).filter((i) => i > 0));
      const parts = text.slice(0, end).split(/([\p{L}\p{N}_.-]*[\p{L}\p{N}_])/u);
      return [parts.map((part) => (tools.has(part) ? [part + " ", other(tools.get(part))] : part)), text.slice(end)];
    },
  };
}

function toolsView(d, names) {
  return JSON.parse(d.tools).map(({ function: f }) => {
    const clean = names.cleanTool(f.name);
    const was = (offered, name) => offered !== name && el("span.offered", "clean name: " + name);
    const parameter = ([name, schema]) => el("li", el("code", name), " ", was(name, names.cleanParameter(clean, name)), " ",
      el("span.quiet", [schema.type, f.parameters.required?.includes?.(name) && "required"].filter(Boolean).join(", ")), " ", schema.description);
    return el(".tool", el("code", el("b", f.name), " ", was(f.name, clean)), el("", f.description),
      el("ul", Object.entries(f.parameters?.properties ?? {}).map(parameter)),
      lazy("schema", () => el("code", JSON.stringify(f.parameters ?? {}, null, 2))));
  });
}
