export type Query = <Row extends object>(sql: string, values?: readonly unknown[]) => Promise<Row[]>;
