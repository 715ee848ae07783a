export { SetPassword as default } from '../../../auth/set-password';

export const metadata = { title: 'Set your password' };
