export * from '@confer/team';
