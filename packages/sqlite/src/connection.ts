export type Parameter = string | number | Uint8Array | null;

export interface Statement {
  all(parameters: Parameter[]): unknown[];
  run(parameters: Parameter[]): void;
}

export interface Connection {
  prepare(sql: string): Statement;
  exec(sql: string): void;
  close(): void;
}

export type Driver = (uri: string) => Connection;
