import { diskWith, fix, history, planned, resource } from '../../fixtures/fixes';

const link = 'disk = aws_disk.this.id';
const optional = (type, input, ...lines) => resource(type, `count = var.${input} ? 1 : 0`, link, ...lines);

/** The status of each history that a call gets: the module's own, then the added ones. */
const statuses = (text, inputs = {}) =>
  ['this', 'forkless_this'].map((name) =>
    planned(text, `aws_disk_history.${name}`, inputs).map(({ status }) => status),
  );

describe('a remedy for a companion', () => {
  it('adds one, and says that ending the fix deletes it', () => {
    const { text, fixes, messages } = fix(diskWith(), history());
    expect(statuses(text)).toEqual([[], ['On']]);
    expect(fixes).toMatchObject([{ address: 'aws_disk_history.forkless_this', before: '', undo: 'deletes' }]);
    expect(messages).toEqual([]);
  });

  it('adds none for a resource that is switched off', () => {
    const { text } = fix(diskWith('count = var.create ? 1 : 0'), history());
    expect([true, false].map((create) => statuses(text, { create })[1])).toEqual([['On'], []]);
  });

  it("adds none beside the caller's, and mends that one", () => {
    const { text } = fix(
      diskWith() + optional('aws_disk_history', 'own', 'status = var.status', 'note = "n"'),
      history(),
    );
    expect(statuses(text, { own: false })).toEqual([[], ['On']]);
    expect(statuses(text, { own: true, status: 'Off' })).toEqual([['On'], []]);
    expect(planned(text, 'aws_disk_history.this', { own: true })).toMatchObject([{ note: 'n' }]);
  });

  it("orders its own after the module's, so that it is deleted before a caller's is made", () => {
    const { text } = fix(diskWith() + optional('aws_disk_history', 'own', 'status = "On"'), history());
    expect(text).toMatch(/"forkless_this" \{[^}]*depends_on = \[aws_disk_history\.this\]/);
  });

  it("does not mend another resource's", () => {
    const { text } = fix(
      diskWith() + resource('aws_disk_history', 'disk = var.other', 'status = "Off"'),
      history(),
    );
    expect(statuses(text)).toEqual([['Off'], ['On']]);
  });

  it('adds none where it is declared elsewhere', () => {
    expect(fix(diskWith(), history(), { params: { elsewhere: true } }).fixes).toEqual([]);
  });

  describe('that would cut off a site', () => {
    const own = optional('aws_disk_history', 'own', 'status = var.status');

    it.each([
      [
        'a companion',
        { companion: 'aws_disk_site', via: 'disk' },
        diskWith() + optional('aws_disk_site', 'site'),
      ],
      ['an argument', { path: 'name', is: 'site' }, diskWith('name = var.site ? "site" : "data"')],
    ])('neither adds nor mends one where %s says so, and keeps the check', (_, isSite, module) => {
      const { text, messages } = fix(module + own, history({ not: isSite }));
      const call = (site, own) => statuses(text, { site, own, status: 'Off' });
      expect([call(true, false), call(true, true)]).toEqual([
        [[], []],
        [['Off'], []],
      ]);
      expect([call(false, false), call(false, true)]).toEqual([
        [[], ['On']],
        [['On'], []],
      ]);
      expect(messages).toHaveLength(1);
    });
  });
});
