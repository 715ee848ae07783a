import { parseRuleFile } from './parse-rule-file';

const rule = `id: keep_logs
title: Keep logs
edits:
  - match: { resource: aws_cloudwatch_log_group }
    set:
      path: lifecycle.prevent_destroy
      value: 'true'
  - match: { resource: aws_cloudwatch_log_group }
    add_block:
      hcl: |
        locals {
          kept = true
        }
`;
const parse = (text: string) => parseRuleFile(text, 'rules/keep_logs.yaml');

describe('parseRuleFile', () => {
  it('reads a rule', () => {
    expect(parse(rule)).toMatchObject({
      id: 'keep_logs',
      edits: [
        { set: { path: 'lifecycle.prevent_destroy', value: 'true' } },
        { add_block: { hcl: 'locals {\n  kept = true\n}\n' } },
      ],
    });
  });

  it.each([
    ['a BOM', `\uFEFF${rule}`],
    ['CRLF', rule.replaceAll('\n', '\r\n')],
    ['CR', rule.replaceAll('\n', '\r')],
    ['a document marker', `---\n${rule}`],
    ['no id but its name', rule.replace('id: keep_logs\n', '')],
    ['JSON', JSON.stringify(parse(rule), null, '\t')],
    ['an anchor', rule.replace('match: {', 'match: &logs {').replace(/match: \{.*/, 'match: *logs')],
  ])('reads the same rule from a file with %s', (_form, text) => {
    expect(parse(text)).toEqual(parse(rule));
  });

  it.each([
    ['a wrong value', rule.replace('keep_logs', 'Keep-Logs'), ':1:1: id: Use lower-case'],
    ['a missing field', rule.replace(/ +path:.*\n/, ''), ':5:5: edits[0].set.path: This field is required'],
    ['an empty field', rule.replace('Keep logs', ''), ':2:1: title: This field has no value'],
    ['a misspelt field', rule.replace('set:', 'sett:'), ':5:5: edits[0].sett: The rule format has no such'],
    ['no operation', rule.replace(/ +add_block:[^]*/, ''), ':8:5: edits[1]: Give exactly one of'],
    ['a bare placeholder', rule.replace("'true'", '{{ params.on }}'), ':7:7: edits[0].set.value: Put quotes'],
    ['a YAML list for a value', rule.replace("'true'", '[a]'), ':7:7: edits[0].set.value: Write HCL inside'],
    ['a YAML null for a value', rule.replace("'true'", 'null'), ':7:7: edits[0].set.value: Write HCL inside'],
    ['a bare glob', rule.replace('aws_cloudwatch_log_group', '*_group'), ':4:24: A YAML alias cannot be'],
    ['a repeated key', `${rule}title: Again\n`, ':14:1: This is not valid YAML: Map keys must be unique'],
    ['tabs', rule.replace('    set', '\tset'), ':5:1: This is not valid YAML: Tabs'],
    ['two rules', `${rule}---\n${rule}`, ':14:1: A file holds one rule'],
    ['nothing', '', ':1:1: A rule file is a YAML mapping'],
    ['too much', `${rule}#${'-'.repeat(4 * 2 ** 20)}`, ':1:1: A rule file holds at most 4 MB'],
  ])('says where a file has %s', (_fault, text, message) => {
    expect(() => parse(text)).toThrow(`rules/keep_logs.yaml${message}`);
  });

  it('keeps a number as it was typed, and says how to write text', () => {
    expect(parse(rule.replace("'true'", '1.30')).edits[0]?.set?.value).toBe('1.30');
    expect(() => parse(rule.replace("'true'", '30m'))).toThrow('Text needs both kinds of quotes');
  });

  it('counts lines alike in a CRLF file with a BOM', () => {
    const text = `\uFEFF${rule.replace('set:', 'sett:').replaceAll('\n', '\r\n')}`;
    expect(() => parse(text)).toThrow('keep_logs.yaml:5:5: edits[0].sett');
  });

  it('shows a no-break space that breaks a line', () => {
    expect(() => parse(rule.replace('id: ', 'id:\u00A0'))).toThrow('The line reads: id:<U+00A0>keep_logs');
  });

  it('lists each issue for an editor', () => {
    const issue = { line: 1, column: 1, field: 'id', message: 'This field is required.' };
    expect(() => parseRuleFile(rule.replace('id: keep_logs\n', ''))).toThrow(
      expect.objectContaining({ issues: [issue] }),
    );
  });

  it('refuses aliases that multiply', () => {
    const levels = Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} [${`*l${n}, `.repeat(9)}]`);
    expect(() => parse(['l0: &l0 [x]', ...levels].join('\n'))).toThrow('A YAML alias cannot be expanded');
  });
});
