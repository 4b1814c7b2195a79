/** The user's machine, as an adapter may know it. Adapters never read `process`. */
export interface Host {
  home: string;
  env: Readonly<Record<string, string | undefined>>;
  /** What a relative path in `env` starts from. The home by default. */
  cwd?: string;
}
