// The panel of one case.

function section(heading, ...content) {
  return content.flat().some(Boolean) && [html("h3", {}, heading), content];
}

function definitions(pairs) {
  const given = pairs.filter(([, value]) => value);
  return given.length > 0 &&
    html("dl", {}, given.map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
}

function placeOf(finding) {
  return finding.file && html("span", { class: "quiet" }, ` ${finding.file}`, finding.line && `:${finding.line}`);
}

function colouredDiff(text) {
  const kinds = { "+": "added", "-": "removed", "@": "quiet" };
  return html("pre", {}, text.trimEnd().split("\n").map(
    (line) => html("span", { class: kinds[line[0]] ?? "" }, `${line}\n`)));
}

// A stored document may hold any text here, and only a web address may become a link.
function drawLink(link) {
  return /^https?:\/\//.test(link) ? html("a", { href: link, rel: "noreferrer" }, link) : link;
}

// Rules, titles and reasons mark code with backticks.
function withCode(text) {
  return String(text ?? "").split(/`([^`]+)`/).map((part, i) => (i % 2 ? html("code", {}, part) : part));
}

function sharingButton(reason) {
  const sharing = view.cases.filter((entry) => entry.result.failures?.some((failure) => failure.known === reason));
  return reason && sharing.length > 1 && actionButton(`Show all ${sharing.length}`,
    () => go({ search: `"${reason.replaceAll('"', '" "')}"`, area: "", statuses: [], differing: false }));
}

function drawFailure(failure) {
  return html("div", { class: `finding ${typeof failure.known === "string" ? "known-failure" : "fail"}` },
    sharingButton(failure.known), html("strong", {}, failure.check), placeOf(failure),
    failure.source && html("pre", {}, failure.source.trim()),
    definitions([["expected", failure.expected], ["actual", failure.actual], ["rule", failure.rule],
      ["known", failure.known && withCode(failure.known)],
      ["nature", failure.nature?.replace("-", " ")], ["link", failure.link && drawLink(failure.link)]]),
    failure.detail && colouredDiff(failure.detail));
}

function drawStale(stale) {
  return html("div", { class: "finding stale" }, html("strong", {}, stale.check), placeOf(stale),
    definitions([["reason", stale.reason],
      ["to do", "if the defect is fixed, remove the entry or narrow its versions"]]));
}

function drawRule(id, failures) {
  const rule = lookUp(view.rules, id);
  const isBroken = failures.some((failure) => failure.rule === id);
  return html("p", { class: "rule" }, isBroken && html("span", { class: "badge fail" }, "broken"),
    html("strong", {}, id), " ", html("span", { class: "quiet" }, rule.level), " ", withCode(rule.text));
}

function actionButton(label, act) {
  const button = html("button", { type: "button", class: "plain-button" }, label);
  button.addEventListener("click", () => act(button));
  return button;
}

function drawCommand(command) {
  const shown = html("pre", { class: "command" }, command);
  // Selecting the command leaves it one key press from the clipboard where a page may not write.
  const copy = actionButton("Copy", (button) => {
    getSelection().selectAllChildren(shown);
    navigator.clipboard?.writeText(shown.textContent).then(() => { button.textContent = "Copied"; }, () => {});
  });
  return [html("h3", {}, copy, "Rerun"), shown];
}

function describeCause(cause) {
  if (cause === "none") return "It fails without any condition too.";
  if (cause === "unknown") return "It fails too seldom to blame a condition.";
  return cause && `Caused by ${cause}.`;
}

function drawDetail(entry, chartWidth) {
  const { result } = entry;
  const scenario = scenarioOf(entry);
  return [
    actionButton("Close", closeCase),
    html("h2", {}, entry.name),
    html("p", {}, html("span", { class: `badge ${statusOf(entry)}` }, labelOf(entry)),
      `on ${view.targets[entry.column].label}`),
    html("p", {}, withCode(scenario.title)),
    section("Reason", result.reason && html("p", {}, result.reason)),
    section("Conditions", [describeCause(result.caused_by), ...(result.conditions_left_out ?? []).map((reason) => `Left out: ${reason}.`)]
      .filter(Boolean).map((line) => html("p", {}, line))),
    section("Rules", (scenario.rules ?? []).map((id) => drawRule(id, result.failures ?? []))),
    section("Failed checks", (result.failures ?? []).map(drawFailure)),
    section("Known failures that did not happen", (result.stale ?? []).map(drawStale)),
    section("Gaps between samples", histogram(result.gaps, chartWidth)),
    section("Timeline", timeline(result.timeline, chartWidth)),
    section("Measured", definitions([
      ...entry.values.map((value, i) => [result.measurements[i].name, value]),
      ["attempts", result.attempts?.join(", ")],
      ["took", result.seconds && `${rounded(result.seconds)} s`],
      ["kept in", result.kept],
      ["not kept", result.not_kept],
    ])),
    result.rerun && drawCommand(result.rerun),
  ];
}

