import { join } from 'node:path';
import { type AnswerCommand, type AnswerRequest, listOf, option, parseObject } from '@confer/adapter-kit';
import * as z from 'zod';

const SETTINGS = [
  'project_doc_max_bytes=0',
  'web_search=disabled',
  'skills.include_instructions=false',
  'agents.enabled=false',
  'tools.experimental_request_user_input.enabled=false',
  'notify=[]',
];
const FEATURES = [
  'apps',
  'goals',
  'hooks',
  'image_generation',
  'memories',
  'model_catalog_lookup',
  'multi_agent',
  'plugins',
  'shell_snapshot',
  'shell_tool',
  'sleep_tool',
  'tool_suggest',
  'view_image',
];
/** The last tools come with the model, and only its catalog entry can take them away. */
const WITHOUT_TOOLS = {
  tool_mode: null,
  apply_patch_tool_type: null,
  multi_agent_version: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
};

const catalogSchema = z.object({ models: listOf(z.looseObject({})) });
const serversSchema = z.object({ servers: z.array(z.object({ name: z.string().regex(/^[\w-]+$/) })) });

/** Where a probe told nothing, the command is stricter instead, and codex refuses it if it must. */
export function command({ model, effort, folder, probed }: AnswerRequest): AnswerCommand {
  const catalogFile = join(folder, 'models.json');
  const { models } = catalogSchema.parse(parseObject(probed.models ?? '') ?? { models: [] });
  const servers = serversSchema.safeParse(parseObject(`{"servers":${probed.servers}}`)).data?.servers;
  // Naming a feature that this version lacks is fatal.
  const known: string[] = probed.features?.match(/^\w+(?= )/gm) ?? [];
  const wasListed = known.includes('shell_tool');
  const features = wasListed ? FEATURES.filter((name) => known.includes(name)) : FEATURES;

  const settings = [
    ...SETTINGS,
    `model_catalog_json=${JSON.stringify(catalogFile)}`,
    ...(servers ?? []).map(({ name }) => `mcp_servers.${name}.enabled=false`),
    ...(effort ? [`model_reasoning_effort=${effort}`] : []),
  ];
  return {
    args: [
      ...['exec', '--ephemeral', '--skip-git-repo-check', '--ignore-rules', '-s', 'read-only', '--color', 'never'],
      ...(servers ? [] : ['--ignore-user-config']),
      ...features.flatMap((name) => ['--disable', name]),
      ...settings.flatMap((setting) => ['-c', setting]),
      ...option('-m', model),
      '-',
    ],
    files: { [catalogFile]: JSON.stringify({ models: models.map((entry) => ({ ...entry, ...WITHOUT_TOOLS })) }) },
  };
}
