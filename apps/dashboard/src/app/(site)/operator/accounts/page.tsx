export { OperatorAccounts as default } from '../../../../account/operator-accounts';

export const metadata = { title: 'Accounts' };
