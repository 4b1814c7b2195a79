import type { JsonObject } from '@confer/host/pure';
import type { InputDeclaration, InputField, InputsRequired, Step } from '@confer/protocol';

const COPIED = ['type', 'description', 'default', 'pattern', 'enum'] as const;
const NOTE = 'Give the values as one flat object, by field name.';

/** What a step asks of the caller. A manual step that declares nothing asks to be named. */
export function inputsOf({ key, input, manual }: Step): InputsRequired {
  const naming: InputDeclaration = {
    name: 'id',
    schema: { properties: { id: { type: 'string', default: key, enum: [key] } }, required: ['id'] },
  };
  const declarations = input ?? (manual ? [naming] : []);
  const fields = declarations.flatMap(fieldsOf);
  const inputs: InputsRequired = { fields, note: manual ? `${NOTE} Include id: "${key}".` : NOTE };

  const schemas = declarations.flatMap(({ schema }) => (schema?.properties ? [schema] : []));
  if (schemas.length > 0) {
    inputs.schema = {
      type: 'object',
      properties: Object.fromEntries(schemas.flatMap(({ properties = {} }) => Object.entries(properties))),
      required: [...new Set(schemas.flatMap(({ required = [] }) => required))],
      additionalProperties: true,
    };
  }
  const example: JsonObject = Object.fromEntries([
    ...fields.flatMap((field) => (field.default === undefined ? [] : [[field.name, field.default]])),
    ...declarations.flatMap(({ sampleData = {} }) => Object.entries(sampleData)),
  ]);
  if (Object.keys(example).length > 0) inputs.example = example;
  return inputs;
}

function fieldsOf({ name, type, label, reference, schema }: InputDeclaration): InputField[] {
  if (!schema?.properties) return [{ name, required: false, ...defined({ type, label, reference }) }];
  return Object.entries(schema.properties).map(([field, property]) => ({
    name: field,
    required: schema.required?.includes(field) ?? false,
    ...defined(Object.fromEntries(COPIED.map((key) => [key, property[key]]))),
  }));
}

function defined<T extends object>(fields: T): Partial<T> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<T>;
}
