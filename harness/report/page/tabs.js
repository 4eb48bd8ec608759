// The tabs beside the matrix.

function linkTo(changes, ...content) {
  return html("a", { href: addressOf({ ...BLANK, ...changes }) }, content);
}

function drawScore([passed, failed]) {
  return passed + failed === 0 ? html("td", { class: "quiet" }, "–")
    : html("td", { class: failed ? "removed" : "added" }, `${passed}/${passed + failed}`);
}

function drawAreas({ levels, areas }) {
  return html("table", {},
    html("thead", {}, html("tr", {}, ["Cases passed", ...levels, "all", "not judged"]
      .map((heading) => html("th", { scope: "col" }, heading)))),
    html("tbody", {}, areas.map(({ area, scores }) => html("tr", {},
      html("th", { scope: "row" }, area === null ? "all" : linkTo({ area }, area)),
      scores.map(drawScore), html("td", { class: "quiet" }, String(scores.at(-1)[2] || ""))))));
}

function drawCause(cause) {
  const entry = view.cases[cause.start_with];
  return html("li", {}, `${cause.summary}. Start with `, linkTo({ open: keyOf(entry) }, entry.name),
    html("p", { class: "quiet" }, cause.failure));
}

// render_html.c has written the tables.
function drawChanges() {
  byId("changes").appendChild(byId("change-tables")).hidden = false;
  for (const cell of byId("changes").querySelectorAll("td")) {
    cell.dataset.column = cell.closest("table").rows[0].cells[cell.cellIndex].textContent;
    if (cell.cellIndex === 0) cell.replaceChildren(html("span", {}, breakable(cell.textContent)));
  }
}

function drawConformance() {
  fill(byId("conformance"), {}, view.targets.map(({ label, error, conformance }) => html("article", {},
    html("h2", {}, label),
    error ? html("p", { class: "removed" }, error) : [
      conformance.causes.length > 0 && [html("h3", {}, "Fix in this order"), html("ol", {}, conformance.causes.map(drawCause))],
      conformance.cases_left > 0 && html("p", { class: "quiet" }, `Failing cases beyond these: ${conformance.cases_left}`),
      conformance.cases_upstream > 0 && html("p", { class: "quiet" },
        `Failing cases that are known upstream, and not yours to fix: ${conformance.cases_upstream}`),
      html("h3", {}, "Scores by area"), html("div", { class: "wide" }, drawAreas(conformance)),
    ])));
}
