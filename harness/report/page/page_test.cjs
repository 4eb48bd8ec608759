// Drives the pages that readers_real.sh has put in the current folder, in a browser.
const assert = require("node:assert/strict");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

let browser;
before(async () => { browser = await chromium.launch({ executablePath: process.env.BROWSER }); });
after(() => browser.close());

// Every test also fails on a console message, an exception, a dialog or a request.
function pageTest(name, file, options, body) {
  test(name, async () => {
    const page = await browser.newPage({ offline: true, ...options });
    const address = pathToFileURL(file).href;
    const incidents = [];
    page.on("console", (message) => incidents.push(message.text()));
    page.on("pageerror", (error) => incidents.push(error.message));
    page.on("dialog", (dialog) => { incidents.push("a dialog"); dialog.dismiss(); });
    page.on("request", (request) => request.url().startsWith(address) || incidents.push(request.url()));
    await page.goto(address);
    await body(page);
    assert.deepEqual(incidents, []);
    await page.close();
  });
}

const shownRows = (page) => page.locator("#matrix tbody tr:visible th")
  .evaluateAll((headings) => headings.map((heading) => heading.firstChild.textContent));

pageTest("it opens on what is wrong", "plain.html", {}, async (page) => {
  assert.ok(!(await shownRows(page)).includes("binder/pairs"));
  assert.ok((await shownRows(page)).includes("suspend/count [ipc]"));
  assert.match(await page.innerText("#detail"), /1 event differs/);
  assert.match(await page.innerText("#targets"), /coreclr 1.0.0\+abc123, Linux x64/);
});

pageTest("a known failure links to its report", "plain.html", {}, async (page) => {
  await page.click("#all");
  await page.click(".cell.known-failure");
  assert.equal(await page.getAttribute("#detail a", "href"), "https://example.org/issues/1");
});

pageTest("each filter narrows the matrix", "plain.html", {}, async (page) => {
  await page.click("#all");
  assert.equal((await shownRows(page)).length, 5);
  await page.fill("#search", "sampler-1");
  assert.deepEqual(await shownRows(page), ["sampler/rate"]);
  await page.fill("#search", "no such thing");
  assert.ok(await page.isVisible("#nothing"));
  await page.fill("#search", "");
  await page.selectOption("#area", "suspend");
  assert.deepEqual(await shownRows(page), ["suspend/count [ipc]", "suspend/count [startup]"]);
  await page.click("#statuses .fail");
  assert.deepEqual(await shownRows(page), ["suspend/count [ipc]"]);
});

pageTest("a cell opens to the rule, failure, diff and command", "plain.html", {}, async (page) => {
  await page.click(".cell.fail");
  await page.reload();
  const text = await page.innerText("#detail");
  for (const part of ["Count rises by one.", "suspend/count.yaml:12", "1 event differs",
    "epconform run suspend/count --target port"]) assert.ok(text.includes(part), part);
  assert.equal((await page.innerText("#detail .removed")).trim(), "-GCSuspendEEBegin Count=1");
});

pageTest("the charts show the data", "plain.html", {}, async (page) => {
  await page.click("#all");
  await page.click(".cell.known-failure");
  const bars = await page.locator(".histogram rect")
    .evaluateAll((rects) => rects.map((rect) => [rect.x.baseVal.value, parseInt(rect.textContent)]));
  const wanted = Number(await page.getAttribute(".histogram line.wanted", "x1"));
  const count = (some) => some.reduce((sum, [, gaps]) => sum + gaps, 0);
  assert.deepEqual([count(bars.filter(([x]) => x < wanted)), count(bars)], [8, 9]);
  await page.click(".cell.pass >> nth=0");
  assert.deepEqual(await page.locator(".timeline rect").allTextContents(),
    ["Outer: 8 ms", "Inner: 3 ms", "Other: 8 ms"]);
});

pageTest("the keyboard is enough", "plain.html", {}, async (page) => {
  await page.keyboard.type("/suspend");
  for (const key of ["Enter", "ArrowRight", "Enter", "ArrowDown"]) await page.keyboard.press(key);
  assert.match(await page.innerText("#detail"), /\[startup\][^]*on port/);
  await page.keyboard.press("Escape");
  assert.ok(await page.isHidden("#detail"));
});

pageTest("a link keeps the search, the area, the filters and the case", "plain.html", {}, async (page) => {
  await page.click("#all");
  await page.fill("#search", "count up");
  await page.selectOption("#area", "suspend");
  await page.click("#statuses .pass");
  await page.check("#differing");
  await page.click(".cell.pass:visible >> nth=-1");
  const snapshot = async () => [await shownRows(page), await page.inputValue("#search"), await page.inputValue("#area"),
    await page.isChecked("#differing"), await page.getAttribute("#statuses .pass", "aria-pressed"),
    await page.innerText("#detail h2")];
  const [link, before] = [page.url(), await snapshot()];
  await page.goto("about:blank");
  await page.goto(link);
  assert.deepEqual(await snapshot(), before);
  assert.deepEqual(before.slice(1, 5), ["count up", "suspend", true, "true"]);
});

pageTest("a link to an absent case says so", "plain.html", {}, async (page) => {
  await page.goto(`${page.url()}#tab=cases&case=gc/gone+on+port`);
  assert.match(await page.innerText("#absent"), /no case “gc\/gone on port”/);
});

pageTest("Back undoes each step", "plain.html", {}, async (page) => {
  await page.click("#all");
  await page.click(".cell.known-failure");
  await page.click("#tabs >> text=Conformance");
  await page.goBack();
  assert.match(await page.innerText("#detail h2"), /sampler\/rate/);
  await page.goBack();
  assert.match(await page.innerText("#detail h2"), /suspend\/count/);
  await page.goBack();
  assert.ok(!(await shownRows(page)).includes("binder/pairs"));
});

pageTest("a failure and a known failure differ", "varied.html", {}, async (page) => {
  await page.click("#all");
  await page.check("#differing");
  assert.ok((await shownRows(page)).includes("sampler/rate"));
});

pageTest("the search covers reasons, links and capabilities", "varied.html", {}, async (page) => {
  await page.click("#all");
  for (const [words, row] of [['"knob is missing"', "sampler/rate"], ["example.org/issues/1", "sampler/rate"],
    ["events.binder", "binder/pairs"]]) {
    await page.fill("#search", words);
    assert.deepEqual(await shownRows(page), [row]);
  }
});

pageTest("the panel marks the broken rule, and counts every gap", "varied.html", {}, async (page) => {
  await page.click("#all");
  await page.click(".cell.known-failure");
  assert.deepEqual(await page.locator(".rule:has(.badge) strong").allTextContents(), ["SAMPLER-1"]);
  assert.equal(await page.locator(".rule").count(), 2);
  assert.equal(await page.innerText(".rule code"), "Rate");
  assert.match(await page.innerText("#detail"), /48,520 gaps, of which 9 are drawn/);
});

pageTest("changes in behaviour have a tab, where a run has them", "varied.html", {}, async (page) => {
  await page.click("#tabs >> text=Changes");
  assert.match(await page.innerText("#changes"), /Schema changes[^]*P\/GCStart<b>[^]*version/);
  await page.reload();
  assert.ok(await page.isVisible("#changes table"));
});

pageTest("on a phone, a change needs no sideways scrolling", "varied.html", { viewport: { width: 375, height: 720 } }, async (page) => {
  await page.click("#tabs >> text=Changes");
  assert.ok(await page.locator("#change-tables").evaluate((tables) => tables.scrollWidth <= tables.clientWidth));
});

pageTest("a porter gets scores by area, and what to fix first", "plain.html", {}, async (page) => {
  await page.click("#tabs >> text=Conformance");
  const port = page.locator("#conformance article").last();
  assert.match(await port.locator("tr", { hasText: "suspend" }).innerText(), /1\/2/);
  await port.locator("ol a").first().click();
  assert.match(await page.innerText("#detail"), /1 event differs/);
});

for (const width of [375, 900, 1024, 1440]) {
  pageTest(`at ${width} px the panel hides nothing`, "long.html", { viewport: { width, height: 720 } }, async (page) => {
    await page.click("#all");
    const cell = page.locator(".cell.known-failure").last();
    await cell.click();
    const isOnTop = (locator) => locator.evaluate((element) => {
      const { x, y, width: wide, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + wide / 2, y + height / 2));
    });
    const columnName = page.locator("#matrix thead th").nth(await cell.evaluate((button) => button.parentElement.cellIndex));
    const rowName = page.locator("tr:has(.cell[aria-expanded=true]) th");
    for (const part of [cell, page.locator("#search"), columnName, rowName, page.locator("#detail h2")]) {
      assert.ok(await isOnTop(part), String(part));
    }
    if (width >= 900) assert.ok(await isOnTop(page.locator("#matrix thead th").last()));
    assert.ok(await page.locator("#detail svg").evaluate((chart) => [...chart.querySelectorAll("text")].every((text) => {
      const [inner, outer] = [text, chart].map((element) => element.getBoundingClientRect());
      return inner.left >= outer.left && inner.right <= outer.right && inner.height >= 11;
    })));
    await page.keyboard.press("Escape");
    assert.ok(await isOnTop(cell));
  });
}

pageTest("it follows a dark theme", "plain.html", { colorScheme: "dark" }, async (page) => {
  const colour = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(colour.match(/\d+/g).every((channel) => channel < 64), colour);
});

pageTest("without scripts it shows the text report", "hostile.html", { javaScriptEnabled: false }, async (page) => {
  assert.ok((await page.innerText("#plain")).includes(`1 event differs${process.env.MARKUP}`));
});

pageTest("markup stays text", "hostile.html", {}, async (page) => {
  const cells = await page.locator(".cell").all();
  assert.equal(cells.length, 10);
  for (const cell of cells) {
    await cell.dispatchEvent("click");
    assert.ok((await page.textContent("#detail")).includes(process.env.MARKUP));
    assert.doesNotMatch(await page.textContent("#page"), /[\x1b\u202e]/);
    assert.equal(await page.locator("img, b").count(), 0);
  }
});
