function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Start the dashboard with \`forkless serve\`.`);
  return value;
}

/** Read on each use, so that no setting is baked into the build. */
export function environment() {
  const issuer = process.env.FORKLESS_OIDC_ISSUER;
  return {
    apiUrl: `${required('FORKLESS_API_URL')}/api/v1`,
    dashboardUrl: new URL(required('NEXTAUTH_URL')),
    secret: required('NEXTAUTH_SECRET'),
    dashboardKey: required('FORKLESS_DASHBOARD_KEY'),
    oidc: issuer
      ? {
          issuer,
          clientId: required('FORKLESS_OIDC_CLIENT_ID'),
          clientSecret: process.env.FORKLESS_OIDC_CLIENT_SECRET,
          name: process.env.FORKLESS_OIDC_NAME ?? 'SSO',
        }
      : undefined,
  };
}
