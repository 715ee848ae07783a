export * from './auditor-file';
export * from './posture';
export * from './uploads';
export * from './verdicts';
export * from './workspace-impact';
export * from './workspaces';
