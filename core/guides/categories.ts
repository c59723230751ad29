/** Those that the app has words for. A file or a website may bring others, which are shown as they are written. */
export const CATEGORIES = ['visa', 'money', 'phone', 'health', 'work', 'housing', 'study', 'daily-life'] as const;
