/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  agentRules: false,
  images: { unoptimized: true },
  typescript: { ignoreBuildErrors: true },
  turbopack: { rules: { '*.md': { type: 'text' } } },
  experimental: {
    agentUpgrade: false,
    optimizePackageImports: ['@mantine/core', '@mantine/hooks', '@mantine/charts'],
    turbopackSourceMaps: false,
    turbopackInputSourceMaps: false,
  },
};
