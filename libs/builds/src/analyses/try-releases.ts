import type { StateOf } from './analysis-kinds';
import type { AnalysisWork, Progress } from './analysis-work';

type State = StateOf<'upgrades'>;
type Tried = State['releases'][number];

const isOpen = ({ fit, error }: Tried): boolean => fit === null && error === null;

function withNext(state: State, outcome: Partial<Tried>): Progress<'upgrades'> {
  const next = state.releases.find(isOpen);
  const releases = state.releases.map((release) => (release === next ? { ...release, ...outcome } : release));
  return { state: { ...state, releases }, done: !releases.some(isOpen) };
}

/** One release in each part. One that cannot be read says nothing of the others. */
export const tryReleases: AnalysisWork<'upgrades'> = {
  async nextPart({ rule, module }, state, { upstream, compute }) {
    const next = state.releases.find(isOpen);
    if (!next) return { state, done: true };
    const { files } = await upstream.fetchPackage(module, next.version);
    return withNext(state, { fit: await compute('fit', { rule, files }) });
  },
  afterFailure: (state, { message }) => withNext(state, { error: message }),
};
