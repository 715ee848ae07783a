export { postgresBinDir, serverUser } from './binaries';
export { EmbeddedPostgres } from './embedded-postgres';
export { freePort } from './free-port';
export { clusterOwner } from './leftovers';
export { aptInstall, brewInstall, condaInstall, findOnPath, install } from './programs';
