// The page's two charts, and the helpers that build every element. All the page's scripts share
// one module. Strings only ever become text nodes, never markup.

const LETTER_WIDTH = 7.2;
const INVISIBLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]/g;

function printable(text) {
  return String(text).replace(INVISIBLE, (character) => {
    const code = character.charCodeAt(0).toString(16);
    return code.length <= 2 ? `\\x${code.padStart(2, "0")}` : `\\u${code}`;
  });
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child instanceof Node ? child : printable(child));
  }
  return node;
}

function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// Lets a long name wrap between its parts.
function breakable(name) {
  return name.split(/(?<=[/:]|[a-z]\.)/).map((part) => [part, html("wbr", {})]);
}

function rounded(number) {
  return String(Number(number.toPrecision(3)));
}

// A chart is drawn at the width that it has, so that its text keeps its size.
function chart(name, width, height, label, ...parts) {
  return svg("svg", { class: name, width, height, role: "img", "aria-label": label }, parts);
}

// Where a label that is centred on x must go to stay whole.
function centreOf(label, x, width) {
  const half = (label.length * LETTER_WIDTH) / 2;
  return Math.min(Math.max(x, half), width - half);
}

// Takes [x, ms] from left to right, and leaves out the labels that would overlap.
function axis(ticks, width, top, bottom) {
  let free = -Infinity;
  return ticks.map(([x, ms]) => {
    const label = `${rounded(ms)} ms`;
    const centre = centreOf(label, x, width);
    const half = (label.length * LETTER_WIDTH) / 2;
    if (centre - half < free) return null;
    free = centre + half + LETTER_WIDTH;
    return [
      svg("line", { class: "axis", x1: x, x2: x, y1: top, y2: bottom + 4 }),
      svg("text", { x: centre, y: bottom + 17, "text-anchor": "middle" }, label),
    ];
  });
}

// The axis is logarithmic, because a wrong interval can be off by a thousand times.
function histogram(gaps, width) {
  const [left, right, top, bottom, binCount] = [8, width - 8, 24, 128, 72];
  const isDrawable = (ms) => Number.isFinite(ms) && ms > 0 && ms < 1e9;
  const values = (Array.isArray(gaps?.ms) ? gaps.ms : []).filter(isDrawable).sort((a, b) => a - b);
  if (values.length === 0) return null;
  const wanted = isDrawable(gaps.expected_ms) ? gaps.expected_ms : null;
  const low = Math.log10(Math.min(values[0], wanted ?? Infinity) / 2);
  const high = Math.log10(Math.max(values.at(-1), wanted ?? 0) * 2);
  const share = (ms) => (Math.log10(ms) - low) / (high - low);
  const xOf = (ms) => left + share(ms) * (right - left);

  const ticks = [];
  for (let power = Math.floor(low); power <= high; power++) {
    for (const factor of high - low > 3.5 ? [1] : [1, 2, 5]) {
      const ms = factor * 10 ** power;
      if (share(ms) >= 0 && share(ms) <= 1) ticks.push([xOf(ms), ms]);
    }
  }

  const bins = Array.from({ length: binCount }, () => []);
  for (const ms of values) bins[Math.floor(share(ms) * binCount)]?.push(ms);
  const fullest = Math.max(...bins.map((bin) => bin.length));
  const step = (right - left) / binCount;
  const bars = bins.map((bin, i) => {
    if (bin.length === 0) return null;
    const height = Math.max(2, (bin.length / fullest) * (bottom - top));
    return svg("rect", { class: "mark", x: left + i * step, y: bottom - height, width: step - 1, height },
      svg("title", {}, `${bin.length} from ${rounded(bin[0])} to ${rounded(bin.at(-1))} ms`));
  });

  const wantedLabel = wanted && `expected ${rounded(wanted)} ms`;
  const marker = wanted && [
    svg("line", { class: "wanted", x1: xOf(wanted), x2: xOf(wanted), y1: top - 6, y2: bottom }),
    svg("text", { class: "wanted", x: centreOf(wantedLabel, xOf(wanted), width), y: top - 10, "text-anchor": "middle" },
      wantedLabel),
  ];
  // A result keeps only an even sample of many gaps. One from release 0.1.0 does not say how many.
  const drawn = values.length.toLocaleString("en");
  const amount = !gaps.count ? `${drawn} gaps drawn`
    : gaps.count > gaps.ms.length ? `${gaps.count.toLocaleString("en")} gaps, of which ${drawn} are drawn`
      : `${drawn} gaps`;
  const caption = `${amount}; median ${rounded(values[values.length >> 1])} ms`;
  const baseline = svg("line", { class: "axis", x1: left, x2: right, y1: bottom, y2: bottom });
  return [
    chart("histogram", width, bottom + 22, caption, axis(ticks, width, top, bottom), baseline, bars, marker),
    html("p", { class: "quiet" }, caption),
  ];
}

// A lane for each thread, with nested spans below their parents.
function timeline(allSpans, chartWidth) {
  const [left, right, rowHeight, deepest] = [0, chartWidth - 2, 19, 12];
  const spans = (allSpans ?? []).filter(
    (span) => Number.isFinite(span?.start_ms) && Number.isFinite(span.end_ms - span.start_ms) &&
      span.end_ms >= span.start_ms);
  if (spans.length === 0) return null;
  const start = spans.reduce((least, span) => Math.min(least, span.start_ms), Infinity);
  const length = spans.reduce((most, span) => Math.max(most, span.end_ms - start), 1e-3);
  const xOf = (ms) => left + ((ms - start) / length) * (right - left);
  const depthOf = (span) => Math.min(Math.max(span.depth | 0, 0), deepest);

  let y = 4;
  const lanes = [...new Set(spans.map((span) => span.thread))].map((thread) => {
    const own = spans.filter((span) => span.thread === thread);
    const laneTop = y + rowHeight;
    y = laneTop + (own.reduce((most, span) => Math.max(most, depthOf(span)), 0) + 1) * rowHeight + 6;
    const bars = own.map((span) => {
      const x = xOf(span.start_ms);
      const top = laneTop + depthOf(span) * rowHeight;
      const width = Math.max(1.5, xOf(span.end_ms) - x);
      const label = String(span.label ?? "");
      const room = Math.floor((width - 8) / LETTER_WIDTH);
      return [
        svg("rect", { class: depthOf(span) % 2 ? "mark nested" : "mark", x, y: top, width, height: rowHeight - 2, rx: 2 },
          svg("title", {}, `${label}: ${rounded(span.end_ms - span.start_ms)} ms`)),
        room >= 4 && svg("text", { class: "inside", x: x + 4, y: top + 13 },
          label.length > room ? `${label.slice(0, room - 1)}…` : label),
      ];
    });
    return [svg("text", { x: 0, y: laneTop - 5 }, `thread ${thread}`), bars];
  });
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((part) => [xOf(start + part * length), part * length]);
  return chart("timeline", chartWidth, y + 22, `${spans.length} spans over ${rounded(length)} ms`,
    axis(ticks, chartWidth, 0, y), lanes);
}
