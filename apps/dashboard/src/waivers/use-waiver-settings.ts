import { getWaiverSettings } from '@forkless/contracts';
import { useQuery } from '../api/use-query';
import { useOrg } from '../session/org';

export const useWaiverSettings = () => useQuery(getWaiverSettings, { params: useOrg().params });
