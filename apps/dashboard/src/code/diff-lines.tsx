import { Anchor } from '@mantine/core';
import { useEffect, useMemo, useRef, useState } from 'react';
import { Decoration, Diff, findChangeByNewLineNumber, getChangeKey, Hunk, tokenize } from 'react-diff-view';
import type { TokenizeOptions } from 'react-diff-view';
import { formatNumber } from '../ui/format';
import classes from './code.module.css';
import { MAX_HIGHLIGHTED_CHARACTERS, syntaxNodes } from './highlight';
import { type FileDiff, parseHunks, sliceHunks, whyNoLines } from './unified-diff';

export interface LineFocus {
  file: string;
  line: number;
}

/** A rule can rewrite a file of any length, and drawing it all would freeze the page. */
const ROWS_AT_ONCE = 1500;

const LANGUAGES = Object.entries({
  hcl: /\.(tf|tofu|hcl|tfvars)$/,
  json: /\.json$/,
  yaml: /\.ya?ml$/,
  bash: /\.sh$/,
});

// react-diff-view takes the list of nodes, as refractor gave it before version 4.
const refractor = { highlight: syntaxNodes };

function MoreRows({ count, where, onClick }: { count: number; where: string; onClick: () => void }) {
  if (count <= 0) return null;
  return (
    <div className={classes.note}>
      <Anchor component="button" type="button" fz="xs" onClick={onClick}>
        Show more of the {formatNumber(count)} lines {where}
      </Anchor>
    </div>
  );
}

export function DiffLines({ file, focus }: { file: FileDiff; focus?: LineFocus }) {
  const frame = useRef<HTMLDivElement>(null);
  const hunks = useMemo(() => parseHunks(file.unified), [file.unified]);
  const rows = useMemo(() => hunks.flatMap(({ changes }) => changes), [hunks]);
  const tokens = useMemo(() => {
    const language = LANGUAGES.find(([, ending]) => ending.test(file.path))?.[0];
    if (!language || hunks.length === 0 || file.unified.length > MAX_HIGHLIGHTED_CHARACTERS) return null;
    return tokenize(hunks, { highlight: true, refractor, language } as unknown as TokenizeOptions);
  }, [hunks, file.path, file.unified.length]);
  const selected = focus && findChangeByNewLineNumber(hunks, focus.line);

  const [shown, setShown] = useState({ start: 0, end: ROWS_AT_ONCE });
  const { start, end } = shown;
  const row = selected ? rows.indexOf(selected) : start;
  if (row < start || row >= end) {
    const from = Math.max(row - ROWS_AT_ONCE / 2, 0);
    setShown({ start: from, end: from + ROWS_AT_ONCE });
  }

  useEffect(() => {
    if (!focus) return;
    const line = frame.current?.querySelector('.diff-code-selected');
    (line ?? frame.current)?.scrollIntoView({ block: line ? 'center' : 'start' });
    frame.current?.focus({ preventScroll: true });
  }, [focus]);

  return (
    <div ref={frame} tabIndex={-1} style={{ outline: 0, scrollMarginTop: '5rem' }}>
      <MoreRows
        count={start}
        where="above"
        onClick={() => setShown({ ...shown, start: Math.max(start - ROWS_AT_ONCE, 0) })}
      />
      {hunks.length === 0 ? (
        <div className={classes.note}>{whyNoLines(file.unified)}</div>
      ) : (
        <Diff
          className={classes.diff}
          viewType="unified"
          diffType="modify"
          hunks={sliceHunks(hunks, start, end)}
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
      )}
      <MoreRows
        count={rows.length - end}
        where="below"
        onClick={() => setShown({ ...shown, end: end + ROWS_AT_ONCE })}
      />
    </div>
  );
}
