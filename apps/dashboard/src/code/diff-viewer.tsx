import { Stack, TextInput, UnstyledButton } from '@mantine/core';
import { ChevronRight, Search } from 'lucide-react';
import { memo, useMemo, useState } from 'react';
import { Empty } from '../ui/states';
import { Tag } from '../ui/status';
import { useShown } from '../ui/use-shown';
import classes from './code.module.css';
import { DiffLines, type LineFocus } from './diff-lines';
import { countLines, type FileDiff, marksOf } from './unified-diff';

/** Files start open until this much text is shown. The rest are parsed and drawn only when opened. */
const OPEN_CHARACTERS = 40_000;
const OPEN_FILES = 12;
const LISTED_FILES = 300;

function initiallyOpen(files: readonly FileDiff[]): Set<string> {
  const open = new Set<string>();
  let room = OPEN_CHARACTERS;
  for (const { path, unified } of files) {
    if (open.size === OPEN_FILES || unified.length > room) continue;
    room -= unified.length;
    open.add(path);
  }
  return open;
}

interface FileProps {
  file: FileDiff;
  startsOpen: boolean;
  focus?: LineFocus;
}

const File = memo(function File({ file, startsOpen, focus }: FileProps) {
  const [open, setOpen] = useState(startsOpen);
  const [shownFocus, setShownFocus] = useState<LineFocus>();
  const { added, removed } = useMemo(() => countLines(file.unified), [file.unified]);
  if (focus !== shownFocus) {
    setShownFocus(focus);
    if (focus) setOpen(true);
  }
  return (
    <div className={classes.frame}>
      <UnstyledButton className={classes.bar} aria-expanded={open} onClick={() => setOpen(!open)}>
        <ChevronRight size={14} aria-hidden />
        <span className={classes.name}>{file.path}</span>
        {marksOf(file).map((mark) => (
          <Tag key={mark}>{mark}</Tag>
        ))}
        {added + removed > 0 && (
          <>
            <span className={classes.added}>+{added}</span>
            <span className={classes.removed}>−{removed}</span>
          </>
        )}
      </UnstyledButton>
      {open && <DiffLines file={file} focus={focus} />}
    </div>
  );
});

export function DiffViewer({ files, focus }: { files: readonly FileDiff[]; focus?: LineFocus }) {
  const [filter, setFilter] = useState('');
  const open = useMemo(() => initiallyOpen(files), [files]);
  const wanted = filter.trim().toLowerCase();
  const matching = files.filter(({ path }) => path.toLowerCase().includes(wanted));
  const [first, more] = useShown(matching, LISTED_FILES);
  const listed = new Set(first);
  const shown = files.filter((file) => file.path === focus?.file || listed.has(file));
  return (
    <Stack gap="xs">
      {files.length > OPEN_FILES && (
        <TextInput
          aria-label="Filter files"
          placeholder="Filter files"
          leftSection={<Search size={14} aria-hidden />}
          value={filter}
          onChange={(event) => setFilter(event.currentTarget.value)}
        />
      )}
      {shown.map((file) => (
        <File
          key={file.path}
          file={file}
          startsOpen={open.has(file.path)}
          focus={focus?.file === file.path ? focus : undefined}
        />
      ))}
      {more}
      {shown.length === 0 && (
        <div className={classes.frame}>
          <Empty title={files.length === 0 ? 'No file changes' : 'No file matches'} />
        </div>
      )}
    </Stack>
  );
}
