export { type BlobKind, BlobStore, openBlobStore } from './blob-store';
