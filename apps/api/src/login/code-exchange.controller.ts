import { TOKEN_PATH } from '@forkless/model';
import { Controller } from '@nestjs/common';
import { type ProtocolCall, ProtocolRoute, type SendProblem, sendProblemDetails } from '../core';
import { LoginService } from './login.service';

const sendOAuthError: SendProblem = (problem, request, reply) => {
  const { status, message, extra } = problem;
  reply.header('cache-control', 'no-store');
  if (extra.oauthError) reply.code(status).send({ error: extra.oauthError, error_description: message });
  else sendProblemDetails(problem, request, reply);
};

/** The token endpoint of RFC 6749. */
@Controller()
export class CodeExchangeController {
  constructor(private readonly logins: LoginService) {}

  @ProtocolRoute({ method: 'POST', paths: [TOKEN_PATH], access: 'login-code', sendProblem: sendOAuthError })
  exchange({ auth, reply }: ProtocolCall<'login-code'>): Promise<object> {
    reply.header('cache-control', 'no-store');
    return this.logins.exchange(auth);
  }
}
