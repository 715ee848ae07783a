import { builtInControls, controlSummary, parseControlFile } from '@forkless/catalog';
import { readText } from '../files/text-file';

export const controlInFile = (file: string) => controlSummary(parseControlFile(readText(file), file));

export const installedControls = () =>
  [...builtInControls().values()].map((control) => ({ ...controlSummary(control), own: false }));
