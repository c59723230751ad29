import { createTheme, type CSSVariablesResolver } from '@mantine/core';

export const theme = createTheme({
  primaryColor: 'blue',
  primaryShade: { light: 7, dark: 7 },
  colors: {
    blue: [
      '#eef4ff',
      '#dbe8ff',
      '#b9d2fe',
      '#90b8fc',
      '#6ba1f9',
      '#478af4',
      '#2b74ea',
      '#1b64da',
      '#1654b8',
      '#134596',
    ],
    gray: [
      '#f7f8fa',
      '#f1f3f6',
      '#e6e9ee',
      '#d9dde4',
      '#c3c9d2',
      '#9aa3af',
      '#616c7b',
      '#4b5563',
      '#333b47',
      '#1b212b',
    ],
    dark: [
      '#e4e7ec',
      '#c2c8d1',
      '#a0a8b4',
      '#8b94a1',
      '#3a404b',
      '#2c313a',
      '#22262d',
      '#17191e',
      '#121418',
      '#0c0d10',
    ],
  },
  fontFamily: 'var(--fonts)',
  fontSizes: { xs: '0.75rem', sm: '0.875rem', md: '0.9375rem', lg: '1.0625rem', xl: '1.25rem' },
  headings: {
    fontFamily: 'var(--fonts)',
    sizes: {
      h1: { fontSize: '1.25rem', lineHeight: '1.35' },
      h2: { fontSize: '1.0625rem', lineHeight: '1.4' },
      h3: { fontSize: '0.9375rem', lineHeight: '1.45' },
      h4: { fontSize: '0.875rem', lineHeight: '1.45' },
    },
  },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    Badge: { defaultProps: { variant: 'light', radius: 'sm' } },
    Combobox: { defaultProps: { keepMounted: false } },
    Modal: { defaultProps: { centered: true, transitionProps: { duration: 100 } } },
    Select: { defaultProps: { allowDeselect: false, checkIconPosition: 'right' } },
    Table: { defaultProps: { verticalSpacing: 'xs' } },
    Tooltip: { defaultProps: { openDelay: 300, events: { hover: true, focus: true, touch: false } } },
  },
});

/** Shades that are readable as text on white, and under white: the palette's own are too pale. */
const READABLE = { red: '#bd2424', green: '#1b7032', teal: '#076b4f', orange: '#a63d08', yellow: '#8a5a00' };

const readable = (...uses: string[]) =>
  Object.fromEntries(
    Object.entries(READABLE).flatMap(([name, shade]) => uses.map((use) => [`--mantine-color-${name}-${use}`, shade])),
  );

export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    ...readable('filled', 'filled-hover', 'text', 'outline', 'light-color'),
    '--mantine-color-text': 'var(--mantine-color-gray-9)',
    '--mantine-color-placeholder': '#6e7886',
    '--mantine-color-error': READABLE.red,
    '--line': 'var(--mantine-color-gray-2)',
    '--surface': 'var(--mantine-color-gray-0)',
    '--hover': 'var(--mantine-color-gray-1)',
  },
  dark: {
    ...readable('filled', 'filled-hover'),
    '--mantine-color-error': 'var(--mantine-color-red-4)',
    '--line': 'var(--mantine-color-dark-5)',
    '--surface': 'var(--mantine-color-dark-8)',
    '--hover': 'var(--mantine-color-dark-6)',
  },
});
