export const DEFAULT_FILE = 'baseline.yaml';
