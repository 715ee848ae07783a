import { posix } from 'node:path';
import type { PackageFile, PackageFiles } from '@forkless/engine';
import { matchesGlob } from '@forkless/engine/reader';
import { shown } from '@forkless/model';
import { invalidPackage } from '../refusals';
import { overLimit, packageLimits } from './limits';

const MAX_LINK_HOPS = 40;

interface Link {
  readonly target: string;
}
type Folder = Map<string, Node>;
type Node = PackageFile | Link | Folder | Unread;

/** Stands for a git submodule, and is thrown at whoever enters it. `read` puts its files in its place. */
export class Unread extends Error {
  constructor(readonly read: () => Promise<void>) {
    super('A git submodule has not been read');
  }
}

/** Counts files against the limits, before their content is read. */
export class Budget {
  private files = 0;
  private bytes = 0;

  spend(path: string, size: number): void {
    const { fileBytes, files, unpackedBytes } = packageLimits;
    if (size > fileBytes.max) throw overLimit(fileBytes, `The file ${shown(path)}`);
    if (++this.files > files.max) throw overLimit(files);
    if ((this.bytes += size) > unpackedBytes.max) throw overLimit(unpackedBytes);
  }

  /** To try something that may not fit. */
  copy(): Budget {
    return Object.assign(new Budget(), this);
  }
}

const isName = (step: string): boolean => step !== '' && step !== '.';

function stepsOf(path: string): string[] {
  const steps = path.split('/').filter(isName);
  if (path.length > packageLimits.pathLength.max) throw overLimit(packageLimits.pathLength, shown(path));
  if (steps.length > packageLimits.pathDepth.max + 1) throw overLimit(packageLimits.pathDepth, shown(path));
  // A backslash separates folders when the client runs on Windows.
  if (/^([/\\]|[a-z]:[/\\])/i.test(path) || path.split(/[/\\]/).includes('..') || path.includes('\0')) {
    throw invalidPackage(`the entry ${shown(path)} lies outside the package`);
  }
  return steps;
}

/** Collects a package's entries, and gives them back as regular files: clients turn a symlink into a wrong file. */
export class PackageTree {
  private readonly root: Folder = new Map();
  private readonly inexactPaths = new Set<string>();

  add(path: string, entry: PackageFile | Link | Unread): void {
    const steps = stepsOf(path);
    const name = steps.at(-1);
    if (name === undefined || steps.some((step) => step.toLowerCase() === '.git')) return;
    this.claim(steps);
    const clash = () => invalidPackage(`${shown(path)} is both a file and a folder, or lies below a symlink`);
    let folder = this.root;
    for (const step of steps.slice(0, -1)) {
      const next = folder.get(step) ?? new Map<string, Node>();
      if (!(next instanceof Map)) throw clash();
      folder.set(step, next);
      folder = next;
    }
    if (folder.get(name) instanceof Map) throw clash();
    folder.set(name, entry);
  }

  remove(path: string): void {
    const steps = stepsOf(path);
    const name = steps.pop() ?? '';
    const folder = steps.reduce<Node | undefined>(
      (at, step) => (at instanceof Map ? at.get(step) : at),
      this.root,
    );
    if (folder instanceof Map) folder.delete(name);
  }

  /** A folder exists by its files alone. Naming it here only shows whether it would merge with another. */
  addFolder(path: string): void {
    this.claim(path.split('/').filter(isName));
  }

  /** A hard link names its target from the package root. */
  addHardLink(path: string, target: string): void {
    const up = '../'.repeat(Math.max(0, stepsOf(path).length - 1));
    this.add(path, { target: up + stepsOf(target).join('/') });
  }

  /** The folder that `subdir` names. A step with `*` stands for the one entry that fits it. */
  locate(subdir: string): string {
    let trail: Node[] = [this.root];
    const names = stepsOf(subdir).map((step) => {
      const folder = trail.at(-1) as Folder;
      const fitting = folder.has(step) ? [] : [...folder.keys()].filter((name) => matchesGlob(step, name));
      const name = fitting.length === 1 ? fitting.join() : step;
      const next = this.follow(trail, name, subdir);
      if (!(next?.at(-1) instanceof Map)) throw invalidPackage(`it has no folder ${shown(subdir)}`);
      trail = next;
      return name;
    });
    return names.join('/') || '.';
  }

  /** The names in a folder, or undefined if `path` is none. */
  namesIn(path: string): string[] | undefined {
    const node = this.follow([this.root], path, path)?.at(-1);
    return node instanceof Map ? [...node.keys()].sort() : undefined;
  }

  fileAt(path: string): PackageFile | undefined {
    const node = this.follow([this.root], path, path, true)?.at(-1);
    return node && 'content' in node ? node : undefined;
  }

  /** The files below a folder, by their paths from there. */
  files(folder = '.'): PackageFiles {
    const start = this.follow([this.root], folder, folder) ?? [];
    const files = new Map<string, PackageFile>();
    const budget = new Budget();
    let visits = 0;
    const visit = (path: string, trail: Node[], open: readonly Node[]): void => {
      // Links to folders can multiply without ever reaching a file.
      if (++visits > 10 * packageLimits.files.max) throw overLimit(packageLimits.files);
      const node = trail.at(-1);
      if (node instanceof Map) {
        // A link to a folder that holds it would never end.
        if (open.includes(node)) return;
        for (const name of [...node.keys()].sort()) {
          const child = posix.join(path, name);
          const found = this.follow(trail, name, child);
          if (found) visit(child, found, [...open, node]);
        }
      } else if (node && 'content' in node) {
        stepsOf(path);
        budget.spend(path, node.content.length);
        files.set(path, node);
      }
    };
    visit('.', start, []);
    return files;
  }

  /** A byte that is not UTF-8 was read as U+FFFD, so two entries can arrive under one name. */
  private claim(steps: readonly string[]): void {
    const path = steps.join('/');
    if (this.inexactPaths.has(path)) {
      throw invalidPackage(`two names read as ${shown(path)}, and differ only in bytes that are not UTF-8`);
    }
    if (path.includes('\uFFFD')) this.inexactPaths.add(path);
  }

  /** The nodes from the root to what `name` leads to. Undefined for a link that leads nowhere. */
  private follow(from: readonly Node[], name: string, path: string, seeksFile = false): Node[] | undefined {
    const leaves = () => invalidPackage(`the symlink ${shown(path)} leads outside the package`);
    const trail = [...from];
    const steps = name.split('/');
    let hops = 0;
    for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
      const folder = trail.at(-1);
      if (step === '' || step === '.') continue;
      if (!(folder instanceof Map)) return undefined;
      if (step === '..') {
        if (trail.length === 1) throw leaves();
        trail.pop();
        continue;
      }
      const node = folder.get(step);
      if (!node) return undefined;
      if (node instanceof Unread) {
        if (seeksFile && steps.length === 0) return undefined;
        throw node;
      }
      if (!('target' in node)) trail.push(node);
      else if (node.target.startsWith('/')) throw leaves();
      else if (node.target.length > packageLimits.pathLength.max) throw overLimit(packageLimits.pathLength);
      else if (++hops > MAX_LINK_HOPS) return undefined;
      else steps.unshift(...node.target.split('/'));
    }
    return trail;
  }
}
