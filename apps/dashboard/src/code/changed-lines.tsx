import classes from './code.module.css';
import type { LineChange } from './line-changes';

export function ChangedLines({ lines }: { lines: readonly LineChange[] }) {
  if (lines.length === 0) return null;
  return (
    <div className={`mono ${classes.frame}`}>
      {lines.map(({ mark, text }, index) => (
        <div key={index} className={classes.detail} data-mark={mark}>
          {mark} {text}
        </div>
      ))}
    </div>
  );
}
