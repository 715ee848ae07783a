import { runService } from '@forkless/service';
import { startWorker } from './start-worker';

runService(startWorker);
