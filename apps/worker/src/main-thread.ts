export { answerStep as default } from '@forkless/builds/thread';
