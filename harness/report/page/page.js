// The matrix, its filters, and the address that holds them. render_html.c writes the view that it reads.

const byId = (id) => document.getElementById(id);
const view = JSON.parse(byId("view").textContent);
const SYMBOLS = new Map([
  ["fail", "✕"], ["unexpected-pass", "!"], ["stale", "!"], ["error", "?"], ["inconclusive", "?"],
  ["known-failure", "△"], ["pass", "✓"], ["unsupported", "–"],
]);

const statusOf = (entry) => entry.status.toLowerCase().replace(" ", "-");
const labelOf = (entry) => `${SYMBOLS.get(statusOf(entry))} ${entry.status.toLowerCase()}`;
const lookUp = (table, id) => (table && Object.hasOwn(table, id) && table[id]) || {};
const scenarioOf = (entry) => lookUp(view.scenarios, entry.result.scenario);
const keyOf = (entry) => `${entry.name} on ${entry.result.target}`;
const entryByKey = new Map(view.cases.map((entry) => [keyOf(entry), entry]));

// The entries that have each status, the most alarming first.
function groupByStatus(entries) {
  return [...SYMBOLS.keys()]
    .map((status) => [status, entries.filter((entry) => statusOf(entry) === status)])
    .filter(([, members]) => members.length > 0);
}

function drawHeader() {
  fill(byId("verdict"), { class: ["pass", "fail"][view.status] ?? "inconclusive" }, [view.verdict]);
  const facts = [view.started.replace("T", " ").replace("Z", " UTC"), `${view.seconds.toFixed(1)} s`,
    `epconform ${view.version}`];
  fill(byId("about"), {}, [facts.filter(Boolean).join(" · ")]);
  fill(byId("targets"), {}, view.targets.map((target, column) => {
    const parts = groupByStatus(view.cases.filter((entry) => entry.column === column))
      .map(([status, members]) => html("span", { class: status, style: `flex: ${members.length}` }));
    return html("li", {}, html("strong", {}, target.label), html("div", { class: "bar" }, parts),
      html("p", { class: target.error ? "removed" : "quiet" }, target.error || target.tally),
      target.build && html("details", { class: "quiet" }, html("summary", {}, target.build), html("code", {}, target.command)));
  }));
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
  if (openEntry) go({ open: keyOf(next) }, "replace");
}

function drawCell(row, entry) {
  entry.button = html("button",
    { type: "button", class: `cell ${statusOf(entry)}`, tabindex: -1, "aria-expanded": "false", "aria-controls": "detail" },
    labelOf(entry), html("span", {}, entry.result.measurements?.[0]?.unit && entry.values[0]));
  entry.button.addEventListener("click", () => go({ open: keyOf(entry) }));
  entry.button.addEventListener("focus", () => setTabStop(entry));
  entry.button.addEventListener("keydown", (event) => moveFocus(event, row, entry));
  return entry.button;
}

function drawMatrix() {
  for (const entry of view.cases) {
    if (rows.at(-1)?.name !== entry.name) {
      const { title, rules } = scenarioOf(entry);
      const words = [entry.name, title, rules, entry.result.uses].join(" ");
      rows.push({ name: entry.name, title, words, area: entry.result.scenario.split("/")[0], entries: [] });
    }
    const { reason, failures = [], stale = [] } = entry.result;
    rows.at(-1).entries[entry.column] = entry;
    rows.at(-1).words += ["", reason, entry.result.caused_by, ...[...failures, ...stale].flatMap(
      (found) => [found.check, found.known, found.reason, found.link, found.nature])].join("\n");
  }
  for (const row of rows) {
    row.words = row.words.toLowerCase();
    row.element = html("tr", {},
      html("th", { scope: "row" }, html("span", {}, breakable(row.name)), html("small", { class: "quiet" }, withCode(row.title))),
      view.targets.map((_, column) => html("td", {}, row.entries[column] && drawCell(row, row.entries[column]))));
  }
  const headings = ["Case", ...view.targets.map((target) => target.label)];
  fill(byId("matrix"), {}, [
    html("thead", {}, html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, html("span", {}, breakable(heading)))))),
    html("tbody", {}, rows.map((row) => row.element)),
  ]);
}

// The state. All of it is in the address, so that a link, a reload and the Back button keep it.

const BLANK = { tab: "cases", search: "", area: "", statuses: [], differing: false, open: "" };
let state = BLANK;
let openEntry = null;

function addressOf({ tab, search, area, statuses, differing, open }) {
  const parts = { tab, search, area, show: statuses.join(" "), differ: differing ? "1" : "", case: open };
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value))}`;
}

function stateOfAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  if (!parts.has("tab")) {
    // With no link to follow, the page opens on what is not as expected, if anything is.
    const unexpected = groupByStatus(view.cases.filter((entry) => !entry.result.expected));
    const first = unexpected[0]?.[1][0];
    const tab = !first && view.status === 1 && TABS.has("changes") ? "changes" : "cases";
    return { ...BLANK, tab, statuses: unexpected.map(([status]) => status), open: first ? keyOf(first) : "" };
  }
  return {
    tab: TABS.has(parts.get("tab")) ? parts.get("tab") : "cases",
    search: parts.get("search") ?? "",
    area: parts.get("area") ?? "",
    statuses: (parts.get("show") ?? "").split(" ").filter((status) => SYMBOLS.has(status)),
    differing: parts.has("differ"),
    open: parts.get("case") ?? "",
  };
}

// Typing and the arrow keys replace the history's entry, so that Back does not retrace each key.
function go(changes, how = "push") {
  state = { ...state, ...changes };
  if (addressOf(state) !== location.hash) history[`${how}State`](null, "", addressOf(state));
  show();
}

function closeCase() {
  const { button } = openEntry ?? {};
  go({ open: "" });
  button?.focus();
}

function matchesFilters(row, terms) {
  const entries = row.entries.filter(Boolean);
  return terms.every((term) => row.words.includes(term)) &&
    (!state.area || row.area === state.area) &&
    (state.statuses.length === 0 || entries.some((entry) => state.statuses.includes(statusOf(entry)))) &&
    (!state.differing || new Set(entries.map(statusOf)).size > 1);
}

function showFilters() {
  if (byId("search").value !== state.search) byId("search").value = state.search;
  byId("area").value = state.area;
  byId("differing").checked = state.differing;
  for (const button of byId("statuses").children) {
    button.setAttribute("aria-pressed", state.statuses.includes(button.className));
  }
  // Words in double quotes must stand together.
  const terms = (state.search.toLowerCase().match(/"[^"]*"|[^\s"]+/g) ?? []).map((term) => term.replaceAll('"', ""));
  for (const row of rows) row.element.hidden = !matchesFilters(row, terms);
  const shown = rows.filter((row) => !row.element.hidden);
  byId("shown").textContent = `${shown.length} of ${rows.length} rows`;
  byId("all").hidden = state.statuses.length === 0;
  byId("nothing").hidden = shown.length > 0;
  if (!shown.some((row) => row.entries.includes(tabStop))) setTabStop(shown[0]?.entries.find(Boolean));
}

// The panel goes beside the matrix only if it then hides no column, and otherwise below it.
function showCase(mustRedraw) {
  const entry = entryByKey.get(state.open) ?? null;
  byId("absent").hidden = !state.open || Boolean(entry);
  byId("absent").replaceChildren(printable(`This report has no case “${state.open}”.`));
  if (entry === openEntry && !mustRedraw) return;
  openEntry?.button.setAttribute("aria-expanded", "false");
  openEntry = entry;
  const [page, scroller, panel] = ["page", "scroller", "detail"].map(byId);
  panel.replaceChildren();
  panel.hidden = !entry;
  page.classList.remove("stacked");
  if (!entry) return;
  page.classList.toggle("stacked", innerWidth <= 900 || scroller.scrollWidth > scroller.clientWidth);
  entry.button.setAttribute("aria-expanded", "true");
  fill(panel, {}, drawDetail(entry, Math.max(panel.clientWidth - 56, 200))).scrollTop = 0;
  entry.button.scrollIntoView({ block: "nearest", inline: "nearest" });
}

let shownTab = null;

function show() {
  for (const link of byId("tabs").children) {
    link.href = addressOf({ ...state, tab: link.dataset.tab });
    link.setAttribute("aria-current", link.dataset.tab === state.tab ? "page" : "false");
  }
  for (const tab of TABS.keys()) byId(tab).hidden = tab !== state.tab;
  byId("scroller").style.scrollPaddingTop = `${byId("matrix").tHead.offsetHeight + 8}px`;
  showFilters();
  showCase(shownTab !== state.tab);
  shownTab = state.tab;
}

function followAddress() {
  const before = openEntry;
  state = stateOfAddress();
  show();
  if (state.tab === "cases" && location.hash) (openEntry ?? before)?.button.focus();
}

function drawFilters() {
  const areas = [...new Set(rows.map((row) => row.area))];
  fill(byId("area"), {}, areas.map((area) => html("option", { value: area }, area)));
  fill(byId("statuses"), {}, groupByStatus(view.cases).map(([status, members]) => {
    const button = html("button", { type: "button", class: status }, `${labelOf(members[0])} ${members.length}`);
    button.addEventListener("click", () => go({
      statuses: state.statuses.includes(status) ? state.statuses.filter((other) => other !== status) : [...state.statuses, status],
    }));
    return button;
  }));
  byId("all").addEventListener("click", () => go({ statuses: [] }));
  byId("search").addEventListener("input", ({ target }) => go({ search: target.value }, state.search ? "replace" : "push"));
  byId("area").addEventListener("input", ({ target }) => go({ area: target.value }));
  byId("differing").addEventListener("input", ({ target }) => go({ differing: target.checked }));
  byId("filters").addEventListener("submit", (event) => {
    event.preventDefault();
    tabStop?.button.focus();
  });
}

document.addEventListener("keydown", (event) => {
  if (event.target === byId("search") || state.tab !== "cases") return;
  if (event.key === "Escape" && state.open) closeCase();
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
  }
});
window.addEventListener("popstate", followAddress);
window.addEventListener("resize", () => showCase(true));

const TABS = new Map([["cases", "Cases"], ["conformance", "Conformance"]]);
if (byId("change-tables")) {
  TABS.set("changes", "Changes");
  drawChanges();
}
fill(byId("tabs"), {}, [...TABS].map(([tab, label]) => html("a", { "data-tab": tab }, label)));
drawHeader();
drawMatrix();
drawFilters();
drawConformance();
byId("plain").remove();
byId("page").hidden = false;
followAddress();
