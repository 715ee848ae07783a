import { setPassword, signIn, signUp } from '@forkless/contracts';

/** The routes that start a session from a password, each as a provider of next-auth. */
export const SESSION_ROUTES = { 'sign-in': signIn, 'sign-up': signUp, 'set-password': setPassword };
