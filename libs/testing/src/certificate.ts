import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { type AddressInfo, connect, isIP } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import tls from 'node:tls';
import { onCleanUp } from './clean-up';
import { tempDir } from './files';
import { run, succeeded } from './run';
import { toolPath } from './tools';

export interface TestCertificate {
  /** For NODE_EXTRA_CA_CERTS or SSL_CERT_FILE. */
  readonly certFile: string;
  readonly keyFile: string;
  /** Ends TLS in front of a plain server on loopback, and gives its own URL. */
  front(url: string): Promise<string>;
  /** Does what NODE_EXTRA_CA_CERTS would have, had this process started with it. It lasts until the suite ends. */
  trustHere(): void;
}

/** A self-signed certificate for these names and addresses. */
export async function testCertificate(...hosts: string[]): Promise<TestCertificate> {
  const dir = tempDir();
  const names = hosts.map((host) => `${isIP(host) ? 'IP' : 'DNS'}:${host}`).join();
  const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=${names}`;
  succeeded(await run(toolPath('openssl'), command.split(' '), { cwd: dir }));
  const [certFile, keyFile] = [join(dir, 'cert.pem'), join(dir, 'key.pem')];
  const [cert, key] = [readFileSync(certFile), readFileSync(keyFile)];
  return {
    certFile,
    keyFile,
    async front(url) {
      const server = tls.createServer({ cert, key }, (client) => {
        onCleanUp(() => client.destroy());
        pipeline(client, connect(Number(new URL(url).port), '127.0.0.1'), client, () => undefined);
      });
      await once(server.listen(0, '127.0.0.1'), 'listening');
      onCleanUp(() => server.close());
      return `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
    },
    trustHere() {
      const { createSecureContext } = tls;
      tls.createSecureContext = (options) => createSecureContext({ ...options, ca: cert });
      onCleanUp(() => (tls.createSecureContext = createSecureContext));
    },
  };
}
