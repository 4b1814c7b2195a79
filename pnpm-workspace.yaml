packages:
  - apps/*
  - packages/*

catalog:
  execa: 9.6.1
  libsql: 0.5.29
  zod: 4.6.7

engineStrict: true
