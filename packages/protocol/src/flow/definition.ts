import * as z from 'zod';

const name = z.string().min(1).max(200);
const path = z.string().regex(/^[\w-]+(\.[\w-]+)*$/, 'must be field names joined by dots, such as context.action');
const object = z.record(z.string(), z.unknown());
/** Published definitions write null for "not set". */
const unset = <T extends z.ZodType>(schema: T) => z.preprocess((value) => value ?? undefined, schema.optional());
const listOf = <T extends z.ZodType>(item: T) => z.preprocess((value) => value ?? [], z.array(item));

const partySchema = z.strictObject({
  name: name.transform((text) => text.trim().toUpperCase()),
  /** The last segment of this party's callback URL. */
  segment: z.string().regex(/^[\w-]+$/, 'may hold only letters, digits, - and _'),
  /** Where a payload names this party, and its URL. */
  id: path.optional(),
  uri: path.optional(),
});

/** All that differs between two-party protocols. */
const profileSchema = z.strictObject({
  name,
  /** The one that asks, then the one that replies. */
  parties: z.tuple([partySchema, partySchema]),
  reply_prefix: z.string().optional(),
  envelope: z.strictObject({
    action: path,
    transaction_id: path,
    message_id: path,
    timestamp: path.optional(),
    domain: path.optional(),
    ttl: path.optional(),
  }),
  ack: z.strictObject({
    status: path,
    accepted: z.union([z.string(), z.boolean()]),
    refused: z.union([z.string(), z.boolean()]),
    code: path,
    message: path,
  }),
  signing: z.literal('beckn').optional(),
});
export type Profile = z.infer<typeof profileSchema>;

const inputDeclarationSchema = z.looseObject({
  name: z.string(),
  type: unset(z.string()),
  label: unset(z.string()),
  reference: unset(z.string()),
  schema: unset(
    z.looseObject({ properties: unset(z.record(z.string(), object)), required: unset(z.array(z.string())) }),
  ),
  sampleData: unset(object),
});
export type InputDeclaration = z.infer<typeof inputDeclarationSchema>;

export const formFieldSchema = z.object({
  name,
  type: z.string().default('text'),
  label: z.string().optional(),
  required: z.boolean().default(false),
  value: z.string().optional(),
  /** All that is sent under its name, where that is more than one value. `value` is the last of them. */
  values: z.array(z.string()).optional(),
  options: z.array(z.string()).optional(),
});
export type FormField = z.infer<typeof formFieldSchema>;

export const stepSchema = z.object({
  key: name,
  type: name,
  owner: z.string({ error: 'must name the party that sends it' }).transform((text) => text.trim().toUpperCase()),
  pair: unset(z.string()),
  unsolicited: unset(z.boolean()),
  input: unset(z.array(inputDeclarationSchema)),
  manual: z.boolean().optional().catch(undefined),
  description: unset(z.string()),
  label: unset(z.string()),
  expect: z.boolean().optional().catch(undefined),
  repeat: unset(z.int()),
  /** The template of what the owner sends. */
  payload: unset(object),
  /** The JSON Schema of the whole payload, in either direction. */
  schema: unset(object),
  /** JSONPaths into the payload, by the name that their matches are saved under. */
  save: unset(z.record(z.string(), z.string())),
  form: unset(
    z.strictObject({
      title: z.string().optional(),
      fields: z.array(formFieldSchema).default([]),
      answers: object.optional(),
    }),
  ),
});
export type Step = z.infer<typeof stepSchema>;

// YAML reads 1.10 as the number 1.1.
const buildPart = z.string({ error: 'must be text; put a number in quotes' }).min(1).max(200);
export const buildSchema = z.object({ domain: buildPart, version: buildPart, usecase: buildPart });
export type Build = z.infer<typeof buildSchema>;

export const flowSchema = z.object({
  id: name,
  description: unset(z.string()),
  tags: listOf(z.string()),
  build: unset(buildSchema),
  profile: unset(profileSchema),
  /** What every payload starts from. */
  base: unset(object),
  sequence: listOf(stepSchema),
  extraSequence: listOf(stepSchema),
});
export type Flow = Omit<z.infer<typeof flowSchema>, 'profile'> & { profile: Profile };
