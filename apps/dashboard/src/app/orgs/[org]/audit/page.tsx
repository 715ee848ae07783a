export { AuditPage as default } from '../../../../activity/audit-page';

export const metadata = { title: 'Audit log' };
