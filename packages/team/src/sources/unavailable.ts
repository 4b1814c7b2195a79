/** What is said to someone who asks for more than a pushed session holds. */
export function unavailableDetails(
  machine: string | undefined,
  { tools, thinking, details, mask }: { tools?: boolean; thinking?: boolean; details?: boolean; mask?: boolean },
): string[] {
  if (!tools && !thinking && !details && mask !== false) return [];
  return [
    `this session is on ${machine}, and only its masked text and tool names are here: tool input and output, reasoning and the unmasked original are unavailable`,
  ];
}
