import { runService } from '@forkless/service';
import { startDashboard } from './serve/dashboard-server';

runService(startDashboard);
