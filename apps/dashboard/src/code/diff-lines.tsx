import { useEffect, useMemo, useRef } from 'react';
import { Decoration, Diff, findChangeByNewLineNumber, getChangeKey, Hunk, tokenize } from 'react-diff-view';
import type { TokenizeOptions } from 'react-diff-view';
import classes from './code.module.css';
import { MAX_HIGHLIGHTED_CHARACTERS, syntaxNodes } from './highlight';
import { type FileDiff, parseHunks } from './unified-diff';

export interface LineFocus {
  file: string;
  line: number;
}

// react-diff-view takes the list of nodes, as refractor gave it before version 4.
const refractor = { highlight: syntaxNodes };

export function DiffLines({ file, focus }: { file: FileDiff; focus?: LineFocus }) {
  const frame = useRef<HTMLDivElement>(null);
  const hunks = useMemo(() => parseHunks(file.unified), [file.unified]);
  const tokens = useMemo(() => {
    if (file.unified.length > MAX_HIGHLIGHTED_CHARACTERS) return null;
    const language = /\.(json|yaml)$/.exec(file.path)?.[1] ?? 'hcl';
    return tokenize(hunks, { highlight: true, refractor, language } as unknown as TokenizeOptions);
  }, [hunks, file.path, file.unified.length]);
  const selected = focus && findChangeByNewLineNumber(hunks, focus.line);

  useEffect(() => {
    if (!focus) return;
    const line = frame.current?.querySelector('.diff-code-selected');
    (line ?? frame.current)?.scrollIntoView({ block: line ? 'center' : 'start' });
    frame.current?.focus({ preventScroll: true });
  }, [focus]);

  return (
    <div ref={frame} tabIndex={-1} style={{ outline: 0, scrollMarginTop: '5rem' }}>
      <Diff
        className={classes.diff}
        viewType="unified"
        diffType="modify"
        hunks={hunks}
        tokens={tokens}
        selectedChanges={selected ? [getChangeKey(selected)] : []}
      >
        {(all) =>
          all.flatMap((hunk) => [
            <Decoration key={`at ${hunk.content}`}>{hunk.content}</Decoration>,
            <Hunk key={hunk.content} hunk={hunk} />,
          ])
        }
      </Diff>
    </div>
  );
}
