// Reads [{panel, samples}] from standard input, and writes each table's cells as Grafana would word them.
// Fails if an override, a link or the sort order names a column that isn't there.
require('global-jsdom')();
const fs = require('node:fs');
const grafana = require('@grafana/data');

// The Grafana application fills this registry, and unknown transformations are silently skipped.
const transformers = new Map(Object.values(grafana.standardTransformers).map((t) => [t.id, t]));
grafana.standardTransformersRegistry.setInit(() =>
  [...transformers.values()].map((t) => ({ id: t.id, name: t.id, transformation: () => Promise.resolve(t) }))
);

// The frame that the Prometheus data source makes of one instant query in table format.
function toFrame(samples) {
  const labels = [...new Set(samples.flatMap((s) => Object.keys(s.metric).sort()))];
  return grafana.createDataFrame({
    fields: [
      { name: 'Time', type: 'time', values: samples.map((s) => s.value[0] * 1000) },
      ...labels.map((name) => ({ name, type: 'string', values: samples.map((s) => s.metric[name] ?? '') })),
      { name: 'Value', type: 'number', values: samples.map((s) => Number(s.value[1])) },
    ],
  });
}

async function transform(steps, frame) {
  for (const { id } of steps) {
    if (!transformers.has(id)) throw new Error(`no transformation ${id}`);
  }
  const frames = await new Promise((next, error) => grafana.transformDataFrame(steps, [frame]).subscribe({ next, error }));
  if (frames.length !== 1) throw new Error(`${frames.length} frames`);
  return frames[0];
}

function configure(frame, { defaults, overrides }) {
  for (const field of frame.fields) {
    field.config = { ...defaults, ...field.config };
  }
  for (const { matcher, properties } of overrides) {
    const matches = grafana.getFieldMatcher(matcher);
    const fields = frame.fields.filter((field) => matches(field, frame, [frame]));
    if (fields.length === 0) throw new Error(`an override names ${matcher.options}, which is no column`);
    for (const field of fields) {
      for (const { id, value } of properties) field.config[id] = value;
    }
  }
  for (const field of frame.fields) {
    field.display = grafana.getDisplayProcessor({ field, theme: grafana.createTheme(), timeZone: 'utc' });
  }
}

function fillIn(url, frame, rowIndex) {
  const cells = grafana.getFieldDisplayValuesProxy({ frame, rowIndex });
  return url.replace(/\$\{__data\.fields\.(\w+):percentencode\}/g, (_, name) => {
    if (cells[name] === undefined) throw new Error(`a link names ${name}, which is no column`);
    return encodeURIComponent(String(cells[name]));
  });
}

async function show({ panel, samples }) {
  const frame = await transform(panel.transformations, toFrame(samples));
  configure(frame, panel.fieldConfig);
  const titles = frame.fields.map((field) => grafana.getFieldDisplayName(field, frame));
  for (const { displayName } of panel.options.sortBy ?? []) {
    if (!titles.includes(displayName)) throw new Error(`it is sorted by ${displayName}, which is no column`);
  }
  return Array.from({ length: frame.length }, (_, row) => ({
    cells: Object.fromEntries(frame.fields.map((f, i) => [titles[i], grafana.formattedValueToString(f.display(f.values[row]))])),
    links: frame.fields.flatMap((f) => f.config.links ?? []).map((link) => fillIn(link.url, frame, row)),
  }));
}

async function main() {
  const shown = [];
  for (const table of JSON.parse(fs.readFileSync(0, 'utf8'))) {
    shown.push(await show(table).catch((cause) => Promise.reject(new Error(table.panel.title, { cause }))));
  }
  // jsdom's timers would keep the process alive.
  process.stdout.write(JSON.stringify(shown), () => process.exit(0));
}

main();
