import type { WaiverView } from '@forkless/contracts';
import { useTeams } from '../teams/use-teams';
import { Hint, Mono } from '../ui/text';
import { whereInWords } from './where';

/** Who and what a waiver covers. */
export function WaiverScope({ waiver: { target, modules, teams, where } }: { waiver: WaiverView }) {
  const known = useTeams().data;
  const unknown = teams?.filter((glob) => known && !/[*?]/.test(glob) && !known.includes(glob)) ?? [];
  return (
    <div style={{ maxWidth: '24rem', overflowWrap: 'anywhere' }}>
      <Mono>{target}</Mono>
      <Hint>{modules.join(', ')}</Hint>
      <Hint>{teams ? `Only for ${teams.join(', ')}` : 'For every caller'}</Hint>
      {unknown.length > 0 && <Hint>There is no team {unknown.join(' or ')}</Hint>}
      {where && <Hint>Only where {whereInWords(where)}</Hint>}
    </div>
  );
}
