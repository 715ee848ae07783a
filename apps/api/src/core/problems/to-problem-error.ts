import { AccountError } from '@forkless/accounts';
import { Refusal } from '@forkless/model';
import { HttpException } from '@nestjs/common';
import { MAX_BODY_BYTES } from '../limits/request-limits';
import { bodyTooLarge, notFound, ProblemError } from './problem-error';

interface Fault {
  code?: string;
  message?: string;
  statusCode?: number;
  cause?: { originalCode?: string };
  meta?: { driverAdapterError?: Fault };
}

const ACCOUNT_STATUS = { invalid: 400, taken: 409, unknown: 404 };
// Node's socket errors, Prisma's connection errors, and SQLSTATE classes 08 (connection), 53 (resources), 57 (shutdown).
// 25P03 ends a transaction in which this process was stopped for too long.
const AWAY_CODE =
  /^(E(CONN\w+|PIPE|TIMEDOUT|NOENT|NOTFOUND|AI_AGAIN|\w+UNREACH)|P10(0[128]|17)|P20(24|28|37)|(08|53|57)\w{3}|25P03)$/;
// A login that is refused, as after a change of the password, or a certificate that is no longer trusted.
const REFUSED_CODE = /^(28\w{3}|3D000|P10(0[03]|1[01])|\w*CERT\w*|UNABLE_TO_VERIFY\w+)$/;
// The driver gives these no code.
const AWAY_MESSAGE =
  /Connection terminated|timeout exceeded when trying to connect|timeout expired|is not queryable/;

/** What the caller is told of an error, or undefined for a fault of our own. */
export function toProblemError(error: unknown, maxBodyBytes = MAX_BODY_BYTES): ProblemError | undefined {
  if (error instanceof ProblemError) return error;
  if (error instanceof Refusal) {
    return new ProblemError(error.status, error.message, {
      retryAfterSeconds: error.passing ? 2 : undefined,
    });
  }
  if (error instanceof AccountError) {
    const { kind, field, message } = error;
    return new ProblemError(ACCOUNT_STATUS[kind], message, { errors: [{ field, message }] });
  }
  if (!(typeof error === 'object' && error)) return undefined;
  const fault: Fault = error;
  const status = error instanceof HttpException ? error.getStatus() : fault.statusCode;
  if (status === 413) return bodyTooLarge(maxBodyBytes);
  if (status && status >= 400 && status < 500) return fromFramework(status, fault.message ?? '');
  return fromDatabase(fault);
}

function fromFramework(status: number, message: string): ProblemError {
  const noRoute = 'There is no such route. /api/v1/openapi.json lists the admin API.';
  return new ProblemError(status, status === 404 ? noRoute : message);
}

const codesOf = (fault: Fault): string[] =>
  [fault.code, (fault.meta?.driverAdapterError ?? fault).cause?.originalCode].map(String);

export function isDatabaseAway(error: unknown): boolean {
  if (!(error instanceof Error) || error instanceof Refusal || error instanceof ProblemError) return false;
  return codesOf(error as Fault).some((code) => AWAY_CODE.test(code)) || AWAY_MESSAGE.test(error.message);
}

function fromDatabase(fault: Fault): ProblemError | undefined {
  const codes = codesOf(fault);
  const is = (...wanted: string[]): boolean => codes.some((code) => wanted.includes(code));
  if (is('22P02', 'P2025')) return notFound('such object');
  if (is('22003', '22008', 'P2020'))
    return new ProblemError(400, 'A number or date in the request is out of range.');
  if (is('23505', '40001', '40P01', 'P2002', 'P2034')) {
    return new ProblemError(
      409,
      'Someone changed the same thing at the same moment. Nothing was written; try again.',
    );
  }
  if (codes.some((code) => REFUSED_CODE.test(code))) {
    return new ProblemError(
      503,
      'Forkless cannot log in to its database or storage. Its operator can find the reason in the log.',
    );
  }
  if (isDatabaseAway(fault)) {
    return new ProblemError(
      503,
      'Forkless cannot reach its database or storage just now. Try again shortly.',
      {
        retryAfterSeconds: 2,
      },
    );
  }
  return undefined;
}
