import * as z from 'zod';

type JsonObject = Record<string, unknown>;

/**
 * A schema as JSON Schema that validators of draft 7 and of 2020-12 read alike.
 * Only a strict object is closed, so that a later release can add fields to its results.
 */
export function jsonSchemaOf(schema: z.ZodType): JsonObject {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema: node }) {
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (node.prefixItems) {
        // Every tuple here is a pair of one type.
        Object.assign(node, { items: node.prefixItems[0], minItems: 2, maxItems: 2 });
        delete node.prefixItems;
      }
    },
  });
  return json;
}
