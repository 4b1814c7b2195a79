packages:
  - apps/*
  - examples/*
  - packages/*
  - packages/adapters/*

catalog:
  "@hono/node-server": 2.1.13
  hono: 4.13.28
  libsql: 0.5.29
  markdown-it: 15.0.3
  quick-lru: 7.3.0
  zod: 4.6.7

engineStrict: true
