import { ApiError, type ApiClient, createClient } from '@forkless/contracts';

/** The dashboard's own proxy, which adds the session's credential on the server. */
export const API_BASE = '/api/v1';

const client = createClient({ baseUrl: API_BASE });

export const api: ApiClient = async (route, input) => {
  try {
    return await client(route, input);
  } catch (error) {
    if (error instanceof TypeError) {
      throw new Error('The server cannot be reached. Check your connection and try again.', { cause: error });
    }
    throw error;
  }
};

export const hasStatus = (error: unknown, ...statuses: number[]) =>
  error instanceof ApiError && statuses.includes(error.problem.status);
