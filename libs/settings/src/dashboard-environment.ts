import { deriveKey } from './data-folder';
import type { Settings } from './settings';

/** The environment variables that the dashboard's Next.js server needs. */
export const dashboardEnvironment = (settings: Settings): Record<string, string> => ({
  NEXT_TELEMETRY_DISABLED: '1',
  NEXTAUTH_URL: settings.dashboardUrl,
  NEXTAUTH_SECRET: deriveKey(settings, 'dashboard-session').toString('hex'),
  FORKLESS_API_URL: settings.apiUrl,
  FORKLESS_DASHBOARD_KEY: deriveKey(settings, 'dashboard').toString('hex'),
});
