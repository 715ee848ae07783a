import { config } from 'zod/v4/core';

// Zod would probe for `eval`, which the content security policy forbids and reports.
config({ jitless: true });
