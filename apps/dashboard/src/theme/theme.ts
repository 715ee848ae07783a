import {
  createTheme,
  type CSSVariablesResolver,
  defaultVariantColorsResolver,
  type VariantColorsResolver,
} from '@mantine/core';

/** The main button is ink on paper, which leaves the accent to links, focus and selection. */
const variantColorResolver: VariantColorsResolver = (input) => {
  const colors = defaultVariantColorsResolver(input);
  if (input.color === 'ink' && input.variant === 'filled') {
    return { ...colors, background: 'var(--ink)', hover: 'var(--ink-hover)', color: 'var(--paper)' };
  }
  if (input.color === 'red' && input.variant === 'filled') {
    return { ...colors, background: '#c62a2f', hover: '#a81f24', color: '#fff' };
  }
  if (input.variant === 'subtle') return { ...colors, hover: 'var(--hover)', color: 'var(--muted)' };
  return colors;
};

const overlay = { overlayProps: { backgroundOpacity: 0.45 }, closeButtonProps: { 'aria-label': 'Close' } };

export const theme = createTheme({
  fontFamily: 'var(--font-geist-sans), system-ui, sans-serif',
  fontFamilyMonospace: 'var(--font-geist-mono), ui-monospace, monospace',
  fontSizes: { xs: '0.75rem', sm: '0.84375rem', md: '0.875rem', lg: '1rem', xl: '1.125rem' },
  headings: {
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '1.5rem', lineHeight: '1.25' },
      h2: { fontSize: '1rem', lineHeight: '1.4' },
      h3: { fontSize: '0.875rem', lineHeight: '1.4' },
    },
  },
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  primaryColor: 'accent',
  primaryShade: 7,
  // prettier-ignore
  colors: {
    accent: ['#f3f3ff', '#e6e7ff', '#d0d1fc', '#b4b6f7', '#9b9ef0', '#8082e8', '#6a6ae0', '#5151cd', '#4343b5', '#363699'],
    gray: ['#fafafa', '#f4f4f5', '#ececee', '#e4e4e7', '#d4d4d8', '#a1a1aa', '#63636c', '#52525b', '#3f3f46', '#18181b'],
    dark: ['#ededef', '#c4c4ca', '#a1a1aa', '#8b8b94', '#303036', '#222226', '#161619', '#0f0f11', '#0a0a0b', '#050506'],
  },
  variantColorResolver,
  components: {
    ActionIcon: { defaultProps: { variant: 'subtle' } },
    Anchor: { defaultProps: { inherit: true } },
    Button: { defaultProps: { color: 'ink', fw: 500 } },
    Drawer: { defaultProps: overlay },
    InputWrapper: { defaultProps: { inputWrapperOrder: ['label', 'input', 'description', 'error'] } },
    Loader: { defaultProps: { color: 'gray', size: 'sm' } },
    Menu: { defaultProps: { shadow: 'md', withInitialFocusPlaceholder: false } },
    Modal: { defaultProps: { ...overlay, radius: 10, padding: 'lg' } },
    Paper: { defaultProps: { radius: 8 } },
  },
});

const semantic = {
  '--mantine-color-text': 'var(--ink)',
  '--mantine-color-body': 'var(--paper)',
  '--mantine-color-dimmed': 'var(--muted)',
  '--mantine-color-placeholder': 'var(--faint)',
  '--mantine-color-anchor': 'var(--accent)',
  '--mantine-color-error': 'var(--bad)',
  '--mantine-color-default-border': 'var(--line-strong)',
};

export const cssVariablesResolver: CSSVariablesResolver = () => ({
  variables: {},
  light: semantic,
  dark: semantic,
});
