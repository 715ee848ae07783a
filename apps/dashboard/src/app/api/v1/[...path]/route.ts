import { proxyToApi } from '../../../../server/api-proxy';

export {
  proxyToApi as DELETE,
  proxyToApi as GET,
  proxyToApi as PATCH,
  proxyToApi as POST,
  proxyToApi as PUT,
};
