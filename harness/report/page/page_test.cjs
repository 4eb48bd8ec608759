// Drives plain.html and hostile.html, of the current folder, in a browser. readers_real.sh runs it.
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

const shownRows = (page) => page.locator("tbody tr:visible th")
  .evaluateAll((headings) => headings.map((heading) => heading.firstChild.data));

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
  await page.click("#standings .fail");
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
