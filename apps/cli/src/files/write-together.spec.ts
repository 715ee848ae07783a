import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir, writeFiles } from '@forkless/testing';
import { writeTogether } from './write-together';

const files = new Map([['sub/main.tf', { content: Buffer.from('new'), executable: false }]]);
const rewrite = (path: string, before = 'old') => ({ path, before, after: 'new' });
const listing = (dir: string) => readdirSync(dir, { recursive: true }).sort();

it("writes all, and keeps a file's mode", () => {
  const dir = writeFiles(tempDir(), { 'a.tf': 'old' });
  chmodSync(join(dir, 'a.tf'), 0o660);
  writeTogether(dir, [rewrite('a.tf')], new Map([['vendor/m', files]]));
  expect(listing(dir)).toEqual(['a.tf', 'vendor', 'vendor/m', 'vendor/m/sub', 'vendor/m/sub/main.tf']);
  expect([readFileSync(join(dir, 'a.tf'), 'utf8'), statSync(join(dir, 'a.tf')).mode & 0o777]).toEqual([
    'new',
    0o660,
  ]);
});

it.each([
  ['a file has changed meanwhile', [rewrite('a.tf'), rewrite('taken/b.tf', 'older')], 'other'],
  ['a folder has appeared meanwhile', [rewrite('a.tf')], 'taken'],
])('leaves everything as it was when %s', (_, rewrites, second) => {
  const dir = writeFiles(tempDir(), { 'a.tf': 'old', 'taken/b.tf': 'old' });
  const folders = new Map(['vendor/m', second].map((path) => [path, files]));
  expect(() => writeTogether(dir, rewrites, folders)).toThrow('Nothing was written');
  expect([listing(dir), readFileSync(join(dir, 'a.tf'), 'utf8')]).toEqual([
    ['a.tf', 'taken', 'taken/b.tf'],
    'old',
  ]);
});
