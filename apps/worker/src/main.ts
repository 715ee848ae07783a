import { runService } from '@forkless/settings';
import { startWorker } from './start-worker';

runService(startWorker);
