/** The user's machine, as a library may know it. Only the apps read `process`. */
export interface Host {
  home: string;
  env: Readonly<Record<string, string | undefined>>;
  /** What a relative path in `env` starts from. The home by default. */
  cwd?: string;
}

/** What this package needs of an adapter: the variables that its agent sets for the commands it runs. */
export interface Agent {
  kind: string;
  integrate?: {
    sessionVariable?: string;
    markerVariables: readonly string[];
    borrowedVariables?: readonly string[];
  };
}
