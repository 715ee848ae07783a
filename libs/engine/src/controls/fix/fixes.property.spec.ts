import { parse } from '@forkless/hcl';
import fc from 'fast-check';
import {
  audited,
  diskWith,
  fix,
  history,
  keyed,
  locked,
  logged,
  planned,
  remedied,
  resource,
  retained,
  sealed,
} from '../../fixtures/fixes';

const holds = (property, numRuns = 30) => fc.assert(property, { seed: 13, numRuns });

/** Each argument is absent, a literal, or an input. */
const written = (name, ...literals) =>
  fc.constantFrom([], ...[...literals, `var.${name}`].map((code) => [`${name} = ${code}`]));
const logs = ['enabled = var.on', 'bucket = var.bucket', 'prefix = "p"'];
const parts = fc.tuple(
  fc.constantFrom([], ['# A note.', 'name = "a" # Another.'], ['size = 10']),
  written('days', '1', '30', 'null', 'var.on ? var.days : 2'),
  written('key', '"mine"', '""'),
  written('locked', 'false', 'true'),
  written('encrypted', 'false', 'true'),
  written('exports', '[]', '["error"]', '[\n"audit",\n"error",\n]'),
  fc.constantFrom(
    [],
    ['logs {', ...logs, '}'],
    ['dynamic "logs" {', 'for_each = var.own ? [1] : []', 'content {', ...logs, '}', '}'],
  ),
  fc.constantFrom(
    [],
    ['lifecycle {', 'ignore_changes = [name]', '}'],
    ['lifecycle { prevent_destroy = true }'],
  ),
);
const companion = (...lines) =>
  resource('aws_disk_history', ...lines, 'disk = aws_disk.this.id', 'status = var.status');
const modules = fc
  .tuple(
    fc.constantFrom('', '# Disks\n\n', 'locals {\n  a = <<T\n  text\nT\n}\n'),
    parts.chain((all) => fc.shuffledSubarray(all, { minLength: all.length })),
    fc.constantFrom('', companion(), companion('count = var.own ? 1 : 0')),
  )
  .map(([head, lines, tail]) => head + diskWith(...lines.flat()) + tail);

const ALL = [audited, history(), keyed, locked, logged, retained, sealed];
const controls = fc.shuffledSubarray(ALL, { minLength: 1 });
const settings = fc.record({ mode: fc.constantFrom('block', 'warn') });
const inputs = fc.record({
  days: fc.constantFrom(null, 0, 6, 7, 365),
  key: fc.constantFrom(null, '', 'theirs'),
  locked: fc.constantFrom(null, false, true),
  encrypted: fc.constantFrom(null, false, true),
  exports: fc.constantFrom(null, [], ['slow'], ['audit', 'slow']),
  bucket: fc.constant('their-logs'),
  status: fc.constantFrom('On', 'Off'),
  on: fc.boolean(),
  own: fc.boolean(),
});

it('a fixed module parses, and is not fixed again', () => {
  holds(
    fc.property(modules, controls, settings, (module, chosen, given) => {
      const { ok, text, codes } = fix(module, chosen, given);
      expect({ ok, codes }).toEqual({ ok: true, codes: [] });
      expect(() => parse(text)).not.toThrow();
      expect(fix(text, chosen, given)).toMatchObject({ text, fixes: [] });
    }),
  );
});

it('every call of a fixed module complies, and loses nothing that it had', () => {
  holds(
    fc.property(modules, fc.array(inputs, { minLength: 4, maxLength: 4 }), (module, calls) => {
      const { text } = fix(module, ALL);
      for (const call of calls) {
        const [[before], [after]] = [module, text].map((hcl) => planned(hcl, 'aws_disk.this', call));
        expect(after).toEqual({
          ...before,
          days: Math.max(before.days ?? 0, 7),
          key: before.key || 'our-key',
          locked: true,
          encrypted: true,
          exports: [...new Set([...(before.exports ?? []), 'audit'])],
          logs: [{ bucket: 'our-logs', ...before.logs?.[0], enabled: true }],
        });
        const histories = (hcl, name) => planned(hcl, `aws_disk_history.${name}`, call);
        expect(histories(text, 'this')).toHaveLength(histories(module, 'this').length);
        expect([...histories(text, 'this'), ...histories(text, 'forkless_this')]).toMatchObject([
          { status: 'On' },
        ]);
      }
    }),
  );
});

/** Without what lining up changes. */
const linesOf = (text) => text.split('\n').map((line) => line.replace(/\s+/g, ''));

it('the recorded lines begin under the comment, and hold all that the fixes changed', () => {
  holds(
    fc.property(modules, controls, (module, chosen) => {
      const { text, controls: results } = fix(module, chosen, { mode: 'warn' });
      const lines = linesOf(text);
      const ranges = results.flatMap(({ control, fixes }) =>
        fixes.map(({ line, endLine }) => ({ control, line, endLine })),
      );
      for (const { control, line, endLine } of ranges) {
        expect(lines[line - 2]).toBe(`#Forklessfix:${control}`);
        expect(endLine).toBeGreaterThanOrEqual(line);
      }
      // Outside them, all is the module's own but for comments, the lines that open and close a block, and checks.
      const own = new Set([...linesOf(module), 'prevent_destroy=true']);
      const checks = parse(text).body.blocks.filter(({ type }) => type === 'check');
      const lineAt = (offset) => text.slice(0, offset).split('\n').length;
      const covered = [
        ...ranges,
        ...checks.map(({ start, end }) => ({ line: lineAt(start), endLine: lineAt(end) })),
      ];
      const outside = lines.filter(
        (_, i) => !covered.some(({ line, endLine }) => line <= i + 1 && i < endLine),
      );
      expect(outside.filter((line) => !own.has(line) && !/^#|^lifecycle\{$/.test(line))).toEqual([]);
    }),
  );
});

it('CRLF and a byte order mark change nothing else', () => {
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const places = ({ fixes }) =>
    fixes.map(({ address, action, line, endLine }) => [address, action, line, endLine]);
  holds(
    fc.property(modules, controls, settings, (module, chosen, given) => {
      const [plain, other] = [module, windows(module)].map((text) => fix(text, chosen, given));
      expect(other.text).toBe(windows(plain.text));
      expect(places(other)).toEqual(places(plain));
    }),
  );
});

it('the same input gives the same bytes, in whatever order the controls come', () => {
  holds(
    fc.property(modules, controls, settings, (module, chosen, given) => {
      expect(fix(module, chosen.toReversed(), given)).toEqual(fix(module, chosen, given));
    }),
    15,
  );
});

it('a parameter stays text, in an argument, a block and a companion', () => {
  const pieces = [
    '"',
    '\\',
    '${',
    '$${',
    '%{',
    '%%{',
    '$',
    '%',
    '}',
    '\n',
    '\r\n',
    '\t',
    '{{ params.key }}',
    'var.key',
    '# Forkless fix: keyed',
    'é',
    ' ',
    'x'.repeat(130),
  ];
  const texts = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 })
    .map((all) => all.join(''));
  const hcl =
    'resource "aws_disk_history" "this" {\n  disk = {{ block.instance }}.id\n  note = {{ params.key }}\n}';
  const noted = remedied(
    'noted',
    { companion: 'aws_disk_history', via: 'disk' },
    { add_block: { hcl } },
    { params: keyed.remedy.params },
  );
  holds(
    fc.property(texts, fc.constantFrom([], ['key = var.key']), (value, lines) => {
      const { text } = fix(diskWith(...lines), [keyed, logged, noted], {
        params: { key: value, bucket: value },
      });
      expect(planned(text, 'aws_disk.this')).toEqual([
        { key: value, logs: [{ enabled: true, bucket: value }] },
      ]);
      expect(planned(text, 'aws_disk_history.forkless_this')).toMatchObject([{ note: value }]);
    }),
    80,
  );
});
