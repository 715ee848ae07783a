const words = (text: string): string[] => text.trim().split(/\s+/);

// Hosts of our own, names that operators put beside them, and the dashboard's top-level pages.
const SERVICE_NAMES = words(`
  registry forkless terraform opentofu tofu mirror modules providers archives preview playground catalog
  www api app admin dashboard console docs help support status static assets cdn mail smtp ftp ns1 ns2 localhost
  auth login logout oauth sso account accounts settings new orgs organizations invitations invite
  sign-in sign-up sign-out signin signup set-password rules controls frameworks guides operator
  metrics healthz readyz public internal
`);

// A framework's label is one of these, alone or with an edition: `cis`, `cisv80ig1`, `iso27001`.
const FRAMEWORK_FAMILIES = words(`
  soc pci pcidss hipaa hipaasecurity hitrust cis cisaws cisazure cisgcp nist nistcsf nistairmf fedramp fedramplow
  fedrampmoderate fedramphigh stateramp fisma cmmc cjis itar stig gdpr ukgdpr ccpa lgpd pipeda ffiec glba sox nydfs
  cfrpart gxp eugmpannex euaiact cisacyberessentials cyberessentials acscessentialeight acscism essentialeight irap
  rbicybersecurity rbiitfnbfc awscontroltower awsfsbp awswellarchitected mcsb iso nis dora bsic tisax csaccm cobit
  swiftcsp nerccip mastrm apracps ismap
`);
const FRAMEWORK_LABEL = new RegExp(`^(${FRAMEWORK_FAMILIES.join('|')})((v|rev)?\\d[a-z0-9]*)?$`);

/** Whether a host other than an organization's has this label, or is likely to get it. */
export const isReservedSlug = (slug: string): boolean =>
  SERVICE_NAMES.includes(slug) || FRAMEWORK_LABEL.test(slug);
