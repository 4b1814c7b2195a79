// The scripts only pass the line to `confer __complete`, and offer its lines as they are. So they stay right after
// an upgrade, and no shell ever expands a session's name.
import { defineCommand, required, usageError } from '../command.js';

const SCRIPTS: Record<string, (programs: string[]) => string> = {
  bash: (programs) => `_confer() {
  local typed="\${COMP_WORDS[COMP_CWORD]}" offer
  COMPREPLY=()
  while IFS= read -r offer; do
    # After an opening quote, the shell quotes the rest itself, except for what would end or expand it.
    case $typed in
      \\'*) offer=\${offer//\\'/\\'\\\\\\'\\'} ;;
      \\"*) case $offer in *[\\"\\$\\\`\\\\!]*) continue ;; esac ;;
      *) printf -v offer %q "$offer" ;;
    esac
    COMPREPLY+=("$offer")
  done < <(confer __complete -- "\${COMP_WORDS[@]:0:COMP_CWORD+1}" 2>/dev/null)
}
complete -o default -F _confer ${programs.join(' ')}`,

  zsh: (programs) => `_confer() {
  local -a offered
  offered=(\${(f)"$(confer __complete -- "\${(@)words[1,CURRENT]}" 2>/dev/null)"})
  compadd -M 'm:{[:lower:][:upper:]}={[:upper:][:lower:]}' -- $offered || _files
}
compdef _confer ${programs.join(' ')}`,

  fish: (programs) => `function __confer_offered
  set -l typed (commandline -ct)
  confer __complete -- (commandline -opc) "$typed" 2>/dev/null
end
${programs.map((program) => `complete -c ${program} -k -a '(__confer_offered)'`).join('\n')}`,

  powershell: (programs) => `Register-ArgumentCompleter -Native -CommandName ${programs.join(', ')} -ScriptBlock {
  param($unused, $command, $cursor)
  $before = @($command.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor })
  $current = $command.CommandElements | Where-Object { $_.Extent.StartOffset -lt $cursor -and $_.Extent.EndOffset -ge $cursor }
  $typed = if ($current) { $current.Extent.Text.Substring(0, $cursor - $current.Extent.StartOffset) } else { '' }
  # Windows PowerShell drops an empty argument and mangles double quotes, so the last word gets a single quote in front.
  $words = @($before | ForEach-Object { $_.Extent.Text }) + "'$($typed -replace '^[''"]')" -replace '"'
  $encoding = [Console]::OutputEncoding
  try {
    [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
    $offers = confer __complete '--' @words 2>$null
  } finally {
    [Console]::OutputEncoding = $encoding
  }
  foreach ($offer in $offers) {
    $escaped = [Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($offer)
    $text = if ($offer -cmatch '^[A-Za-z-][A-Za-z0-9_-]*$') { $offer } else { "'$escaped'" }
    # Of a list with commas, PowerShell replaces only the last item.
    if ($typed -match '^[a-z,-]*,[a-z-]*$') { $text = $offer -replace '.*,' }
    [Management.Automation.CompletionResult]::new($text, $offer, 'ParameterValue', $offer)
  }
}`,
};

export const completion = defineCommand({
  usage: ['bash|zsh|fish|powershell'],
  flags: {},
  maxWords: 1,
  examples: [
    'eval "$(confer completion bash)"',
    'eval "$(confer completion zsh)"',
    'confer completion fish | source',
    'confer completion powershell | Out-String | Invoke-Expression',
  ],
  async run({ flags, words, terminal, commands }) {
    const shell = required(words[0], 'the shell').toLowerCase();
    if (!Object.hasOwn(SCRIPTS, shell)) throw usageError(`there are no completions for "${shell}"`);
    const programs = ['confer', ...Object.values(commands).flatMap(({ alias }) => alias ?? [])];
    const script = SCRIPTS[shell]?.(programs);
    if (flags.json) terminal.json({ shell, script });
    else terminal.line(script);
  },
});
