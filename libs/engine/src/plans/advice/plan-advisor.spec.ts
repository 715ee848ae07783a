import { control, disk, encrypted, patch } from '../../fixtures/controls';
import { packageOf } from '../../fixtures/patch';
import { PlanAdvisor } from './plan-advisor';

const flag = (name) => `variable "${name}" {\n  type    = bool\n  default = false\n}\n`;
const call = (name, source, body = '') => `module "${name}" {\n  source = "${source}"\n  ${body}\n}\n`;
const safeDisk = flag('safe') + disk('encrypted = var.safe');

/** `modules` gives the folder and the code of each module, by its key. */
function advisorOf(modules: Record<string, [dir: string, code: string]>) {
  const readModule = (key) =>
    modules[key] && { dir: modules[key][0], files: packageOf({ 'main.tf': modules[key][1] }) };
  const advisor = new PlanAdvisor({ schemas: { resource: () => undefined }, readModule });
  const resource = (moduleKey, isNew = true) => ({
    address: '',
    type: 'aws_disk',
    name: 'this',
    moduleKey,
    isNew,
  });
  return {
    place: (key) => advisor.placeOf(resource(key)),
    advise: (key, judged = encrypted, isNew = true) => advisor.advise(resource(key, isNew), judged),
  };
}

it('gives a root resource its own line, and the variable behind it', () => {
  const { place, advise } = advisorOf({ '': ['.', safeDisk] });
  expect(place('')).toEqual({ file: 'main.tf', line: 5 });
  expect(advise('').message).toBe('It is wrong. Variable: `safe`. Fix it.');
});

it('follows the chain of calls that leads to the resource, through git and registry modules', () => {
  const outer =
    flag('first') +
    flag('second') +
    call('a', './disk', 'safe = var.first') +
    call('b', 'x/disk/aws', 'safe = var.second');
  const { place, advise } = advisorOf({
    '': ['.', `\n\n${call('db', 'git::https://example.com/db.git')}`],
    db: ['.terraform/modules/db', outer],
    'db.a': ['.terraform/modules/db/disk', safeDisk],
    'db.b': ['.terraform/modules/db.b', safeDisk],
  });
  expect(place('db.b')).toEqual({ file: 'main.tf', line: 3 });
  expect(advise('db.a')).toMatchObject({ inputs: ['first'], changeAt: { file: 'main.tf', line: 3 } });
  expect(advise('db.b').message).toBe('It is wrong. Module input: `second`. Fix it.');
});

it("goes on to the call in the user's own module, but into nobody else's", () => {
  const wrapper = `\n${call('disk', 'x/disk/aws')}`;
  const { advise } = advisorOf({
    '': ['.', call('ours', './app') + call('theirs', 'x/app/aws')],
    ours: ['app', wrapper],
    'ours.disk': ['.terraform/modules/ours.disk', safeDisk],
    theirs: ['.terraform/modules/theirs', wrapper],
    'theirs.disk': ['.terraform/modules/theirs.disk', safeDisk],
  });
  expect(advise('ours.disk')).toMatchObject({
    message: 'It is wrong. Input of `module.ours.module.disk`: `safe`. Fix it.',
    changeAt: { file: 'app/main.tf', line: 2 },
  });
  expect(advise('theirs.disk')).toMatchObject({
    message: expect.stringContaining('No module input leads here'),
    changeAt: undefined,
  });
});

it("points at the resource of the user's own module that has no input for it", () => {
  const { advise } = advisorOf({ '': ['.', call('app', './app')], app: ['app', `\n${disk('')}`] });
  expect(advise('app')).toMatchObject({
    message: 'It is wrong. Fix it.',
    changeAt: { file: 'app/main.tf', line: 2 },
  });
});

it("names the switch of a companion in a submodule, also in Forkless's patched code", () => {
  const backedUp = control('backed_up', 'aws_disk', { companion: 'aws_backup', via: 'disk' });
  const texts = {
    'main.tf':
      flag('backup') + disk('') + call('backup', './backup', 'on = var.backup\n  disk = aws_disk.this.id'),
    'backup/main.tf': `${flag('on')}variable "disk" {}\nresource "aws_backup" "this" {\n  count = var.on ? 1 : 0\n  disk = var.disk\n}\n`,
  };
  const { files: patched } = patch(texts, [backedUp]);
  expect(patched['main.tf']).toContain('precondition');
  for (const files of [texts, patched]) {
    const { advise } = advisorOf({
      '': ['.', call('m', 'x/disk/aws')],
      m: ['m', files['main.tf']],
      'm.backup': ['m/backup', files['backup/main.tf']],
    });
    expect(advise('m', backedUp).inputs).toEqual(['backup']);
  }
});

it('says first that the cure replaces a live resource, and not for a new one', () => {
  const replacing = { ...encrypted, replaces: { aws_disk: ['encrypted'] }, instead: 'Copy it.' };
  const { advise } = advisorOf({ '': ['.', safeDisk] });
  expect(advise('', replacing, false)).toMatchObject({
    replaces: true,
    message: expect.stringMatching(/^Changing `encrypted` can replace the resource.* Copy it\..*It is wrong/),
  });
  expect(advise('', replacing)).toMatchObject({
    replaces: false,
    message: expect.stringMatching(/^It is wrong/),
  });
  expect(advisorOf({}).advise('', replacing, false).replaces).toBe(true);
});

it('says so when the code complies and the resource does not', () => {
  const { advise } = advisorOf({ '': ['.', disk('encrypted = true')] });
  expect(advise('').message).toContain('`ignore_changes`');
});

it.each([
  ['is not installed', undefined],
  ['does not parse', ['m', 'resource {{']],
  ['has no such block', ['m', flag('safe')]],
  ['is nested too deeply', ['m', disk(`encrypted = ${'!'.repeat(100_000)}true`)]],
])('keeps the place and the plain advice where a module %s', (_, m) => {
  const { place, advise } = advisorOf({ '': ['.', call('m', 'x/disk/aws')], m });
  expect(place('m')).toEqual({ file: 'main.tf', line: 1 });
  expect(advise('m')).toMatchObject({ message: 'It is wrong. Fix it.', inputs: [] });
});

it('works a cure out once for equal copies of a package, and apart for one that was edited', () => {
  const { advise } = advisorOf({
    '': ['.', ['a', 'b', 'c'].map((name) => call(name, 'x/disk/aws')).join('')],
    a: ['a', safeDisk],
    b: ['b', safeDisk],
    c: ['c', safeDisk.replaceAll('safe', 'other')],
  });
  expect(advise('b').inputs).toBe(advise('a').inputs);
  expect([advise('b').changeAt?.line, advise('c').inputs]).toEqual([5, ['other']]);
});
