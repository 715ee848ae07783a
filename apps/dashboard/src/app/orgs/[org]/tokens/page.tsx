export { TokensPage as default } from '../../../../organization/tokens-page';

export const metadata = { title: 'Tokens' };
