import { runService } from '@forkless/settings';
import { startDashboard } from './serve/dashboard-server';

runService(startDashboard);
