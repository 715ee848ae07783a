import { Refusal } from '@forkless/model';
import { DiskSpace, type Logger } from '@forkless/service';
import { type ArgumentsHost, Catch, type ExceptionFilter, Inject } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { LOGGER } from '../injection-tokens';
import { ProblemError } from './problem-error';
import { type SendProblem, sendProblemDetails } from './send-problem';
import { isDatabaseAway, toProblemError } from './to-problem-error';

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(
    @Inject(LOGGER) private readonly logger: Logger,
    private readonly disk: DiskSpace,
  ) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const http = host.switchToHttp();
    void this.answer(error, http.getRequest<FastifyRequest>(), http.getResponse<FastifyReply>());
  }

  async answer(
    error: unknown,
    request: FastifyRequest,
    reply: FastifyReply,
    send: SendProblem = sendProblemDetails,
  ): Promise<void> {
    // A Postgres without room refuses writes, or ends and cannot start again.
    const shortage = isDatabaseAway(error) && (await this.disk.shortage());
    const known =
      toProblemError(
        shortage ? new Refusal('store_unavailable', shortage) : error,
        request.routeOptions.bodyLimit,
      ) ?? new ProblemError(500, `Forkless failed. Its operator can find request ${request.id} in the log.`);
    if (known.status >= 500 && known !== error) {
      this.logger.error({ err: error, request_id: request.id }, 'A request failed');
    }
    reply.header('x-request-id', request.id);
    if (known.extra.retryAfterSeconds) reply.header('retry-after', known.extra.retryAfterSeconds);
    send(known, request, reply);
  }
}
