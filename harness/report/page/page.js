// The matrix, its filters and the panel of one case. render_html.c writes the view that it reads.

const byId = (id) => document.getElementById(id);
const view = JSON.parse(byId("view").textContent);
const SYMBOLS = new Map([
  ["fail", "✕"], ["unexpected-pass", "!"], ["stale", "!"], ["error", "?"], ["inconclusive", "?"],
  ["known-failure", "△"], ["pass", "✓"], ["unsupported", "–"],
]);

const toneOf = (entry) => entry.standing.toLowerCase().replace(" ", "-");
const labelOf = (entry) => `${SYMBOLS.get(toneOf(entry))} ${entry.standing.toLowerCase()}`;
const lookUp = (table, id) => (table && Object.hasOwn(table, id) && table[id]) || {};
const scenarioOf = (entry) => lookUp(view.scenarios, entry.result.scenario);
const addressOf = (entry) => `#${encodeURIComponent(`${entry.name} on ${entry.result.target}`)}`;

// The entries that have each standing, the most alarming first.
function groupByTone(entries) {
  return [...SYMBOLS.keys()]
    .map((tone) => [tone, entries.filter((entry) => toneOf(entry) === tone)])
    .filter(([, members]) => members.length > 0);
}

function drawHeader() {
  fill(byId("verdict"), { class: ["pass", "fail"][view.status] ?? "inconclusive" }, [view.verdict]);
  const facts = [view.started.replace("T", " ").replace("Z", " UTC"), `${view.seconds.toFixed(1)} s`,
    `epconform ${view.version}`];
  fill(byId("about"), {}, [facts.filter(Boolean).join(" · ")]);
  fill(byId("targets"), {}, view.targets.map((target, column) => {
    const parts = groupByTone(view.cases.filter((entry) => entry.column === column))
      .map(([tone, members]) => html("span", { class: tone, style: `flex: ${members.length}` }));
    return html("li", {}, html("strong", {}, target.label), html("div", { class: "bar" }, parts),
      html("p", { class: target.error ? "removed" : "quiet" }, target.error || target.tally),
      target.build && html("details", { class: "quiet" }, html("summary", {}, target.build), html("code", {}, target.command)));
  }));
}

// The panel

let openEntry = null;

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

function drawFailure(failure) {
  return html("div", { class: `finding ${typeof failure.known === "string" ? "known-failure" : "fail"}` },
    html("strong", {}, failure.check), placeOf(failure),
    failure.source && html("pre", {}, failure.source.trim()),
    definitions([["expected", failure.expected], ["actual", failure.actual], ["known", failure.known],
      ["nature", failure.nature?.replace("-", " ")], ["link", failure.link && drawLink(failure.link)]]),
    failure.detail && colouredDiff(failure.detail));
}

function drawStale(stale) {
  return html("div", { class: "finding stale" }, html("strong", {}, stale.check), placeOf(stale),
    definitions([["reason", stale.reason],
      ["to do", "if the defect is fixed, remove the entry or narrow its versions"]]));
}

function drawRule(id) {
  const rule = lookUp(view.rules, id);
  return html("p", {}, html("strong", {}, id), " ", html("span", { class: "quiet" }, rule.level), " ", rule.text);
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

function drawDetail(entry) {
  const { result } = entry;
  const scenario = scenarioOf(entry);
  return [
    actionButton("Close", closeCase),
    html("h2", {}, entry.name),
    html("p", {}, html("span", { class: `badge ${toneOf(entry)}` }, labelOf(entry)),
      `on ${view.targets[entry.column].label}`),
    html("p", {}, scenario.title),
    section("Reason", result.reason && html("p", {}, result.reason)),
    section("Rules", (scenario.rules ?? []).map(drawRule)),
    section("Failed checks", (result.failures ?? []).map(drawFailure)),
    section("Known failures that did not happen", (result.stale ?? []).map(drawStale)),
    section("Gaps between samples", histogram(result.gaps)),
    section("Timeline", timeline(result.timeline)),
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

function showCase(entry) {
  openEntry?.button.setAttribute("aria-expanded", "false");
  openEntry = entry;
  const panel = byId("detail");
  panel.replaceChildren();
  panel.hidden = !entry;
  if (!entry) return;
  entry.button.setAttribute("aria-expanded", "true");
  fill(panel, {}, drawDetail(entry)).scrollTop = 0;
}

function openCase(entry) {
  showCase(entry);
  location.replace(addressOf(entry));
}

function closeCase() {
  openEntry?.button.focus();
  showCase(null);
  location.replace("#");
}

function followAddress() {
  const entry = view.cases.find((candidate) => addressOf(candidate) === location.hash);
  if (entry && entry !== openEntry) {
    showCase(entry);
    entry.button.focus();
  }
}

// The matrix. It is one tab stop, and the arrow keys move within it.

const rows = [];
let tabStop = null;

function setTabStop(entry) {
  if (tabStop) tabStop.button.tabIndex = -1;
  tabStop = entry;
  if (entry) entry.button.tabIndex = 0;
}

function moveFocus(event, row, entry) {
  const column = rows.filter((other) => !other.element.hidden)
    .map((other) => other.entries[entry.column]).filter(Boolean);
  const across = row.entries.filter(Boolean);
  const moves = {
    ArrowUp: column[column.indexOf(entry) - 1], ArrowDown: column[column.indexOf(entry) + 1],
    ArrowLeft: across[across.indexOf(entry) - 1], ArrowRight: across[across.indexOf(entry) + 1],
    Home: column[0], End: column.at(-1),
  };
  if (!Object.hasOwn(moves, event.key) || event.altKey) return;
  event.preventDefault();
  const next = moves[event.key] ?? entry;
  next.button.focus();
  if (openEntry) openCase(next);
}

function drawCell(row, entry) {
  entry.button = html("button",
    { type: "button", class: `cell ${toneOf(entry)}`, tabindex: -1, "aria-expanded": "false", "aria-controls": "detail" },
    labelOf(entry), html("span", {}, entry.result.measurements?.[0]?.unit && entry.values[0]));
  entry.button.addEventListener("click", () => openCase(entry));
  entry.button.addEventListener("focus", () => setTabStop(entry));
  entry.button.addEventListener("keydown", (event) => moveFocus(event, row, entry));
  return entry.button;
}

function drawMatrix() {
  for (const entry of view.cases) {
    if (rows.at(-1)?.name !== entry.name) {
      const { title, rules } = scenarioOf(entry);
      const words = [entry.name, title, rules].join(" ").toLowerCase();
      rows.push({ name: entry.name, title, words, area: entry.result.scenario.split("/")[0], entries: [] });
    }
    rows.at(-1).entries[entry.column] = entry;
  }
  for (const row of rows) {
    row.element = html("tr", {},
      html("th", { scope: "row" }, row.name, html("small", { class: "quiet" }, row.title)),
      view.targets.map((_, column) => html("td", {}, row.entries[column] && drawCell(row, row.entries[column]))));
  }
  const headings = ["Case", ...view.targets.map((target) => target.label)];
  fill(byId("matrix"), {}, [
    html("thead", {}, html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, heading)))),
    html("tbody", {}, rows.map((row) => row.element)),
  ]);
}

// The filters

// The page opens on what is not as expected, if anything is.
const surprises = groupByTone(view.cases.filter((entry) => !entry.result.expected));
const chosenTones = new Set(location.hash.length > 1 ? [] : surprises.map(([tone]) => tone));

function matchesFilters(row) {
  const entries = row.entries.filter(Boolean);
  const area = byId("area").value;
  return byId("search").value.toLowerCase().split(" ").every((word) => row.words.includes(word)) &&
    (!area || row.area === area) &&
    (chosenTones.size === 0 || entries.some((entry) => chosenTones.has(toneOf(entry)))) &&
    (!byId("differing").checked || new Set(entries.map((entry) => entry.result.outcome)).size > 1);
}

function applyFilters() {
  for (const row of rows) row.element.hidden = !matchesFilters(row);
  const shown = rows.filter((row) => !row.element.hidden);
  byId("shown").textContent = `${shown.length} of ${rows.length} rows`;
  byId("all").hidden = chosenTones.size === 0;
  byId("nothing").hidden = shown.length > 0;
  setTabStop(shown[0]?.entries.find(Boolean));
}

function drawFilters() {
  const areas = [...new Set(rows.map((row) => row.area))];
  fill(byId("area"), {}, areas.map((area) => html("option", { value: area }, area)));
  fill(byId("standings"), {}, groupByTone(view.cases).map(([tone, members]) => {
    const button = html("button", { type: "button", class: tone, "aria-pressed": `${chosenTones.has(tone)}` },
      `${labelOf(members[0])} ${members.length}`);
    button.addEventListener("click", () => {
      if (!chosenTones.delete(tone)) chosenTones.add(tone);
      button.setAttribute("aria-pressed", chosenTones.has(tone));
      applyFilters();
    });
    return button;
  }));
  byId("all").addEventListener("click", () => {
    chosenTones.clear();
    for (const button of byId("standings").children) button.setAttribute("aria-pressed", "false");
    applyFilters();
  });
  byId("filters").addEventListener("input", applyFilters);
  byId("filters").addEventListener("submit", (event) => {
    event.preventDefault();
    tabStop?.button.focus();
  });
}

document.addEventListener("keydown", (event) => {
  if (event.target === byId("search")) return;
  if (event.key === "Escape") closeCase();
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
  }
});
window.addEventListener("hashchange", followAddress);

drawHeader();
drawMatrix();
drawFilters();
applyFilters();
byId("plain").remove();
byId("page").hidden = false;
followAddress();
if (!openEntry && surprises.length > 0) showCase(surprises[0][1][0]);
