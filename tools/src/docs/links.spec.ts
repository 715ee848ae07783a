import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { installPath } from '@forkless/settings';

const pages = ['docs', 'examples']
  .flatMap((dir) => readdirSync(installPath(dir), { recursive: true }).map((name) => `${dir}/${name}`))
  .filter((path) => path.endsWith('.md'))
  .concat('README.md');

const prose = (file: string) => readFileSync(file, 'utf8').replace(/^```[^]*?^```/gm, '');

const anchors = new Map<string, string[]>();
function anchorsOf(file: string) {
  const slug = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/[^\w\- ]/g, '')
      .replaceAll(' ', '-');
  if (!anchors.has(file)) anchors.set(file, (prose(file).match(/(?<=^#+ ).*/gm) ?? []).map(slug));
  return anchors.get(file)!;
}

it('has no link in the manual that leads nowhere', () => {
  const links = pages.flatMap((page) =>
    (prose(installPath(page)).match(/(?<=\]\()(?!https?:)[^)\s]+/g) ?? []).map((link) => ({ page, link })),
  );
  const broken = links.filter(({ page, link }) => {
    const [path, anchor] = link.split('#');
    const file = path ? resolve(dirname(installPath(page)), path) : installPath(page);
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(links.length).toBeGreaterThan(100);
  expect(broken).toEqual([]);
});
