export const loginClients = {
  'terraform-cli': { program: 'Terraform or OpenTofu', tokenName: 'terraform login' },
  'forkless-cli': { program: 'The Forkless command line', tokenName: 'forkless login' },
};
