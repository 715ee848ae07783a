import { runService } from '@forkless/service';
import { preloadCatalog } from './policy/instance-catalog';
import { startApi } from './start-api';

runService((settings) => {
  preloadCatalog();
  return startApi(settings);
});
