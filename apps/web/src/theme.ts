const KEY = 'confer.theme';

export function restoreTheme(): void {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? '';
}

export function switchTheme(): void {
  const { theme } = document.documentElement.dataset;
  const isDark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  localStorage.setItem(KEY, isDark ? 'light' : 'dark');
  restoreTheme();
}
