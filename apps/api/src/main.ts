import { runService } from '@forkless/settings';
import { startApi } from './start-api';

runService(startApi);
