import { oneLine, shorten } from '@confer/host';
import { ConferError, type FormField } from '@confer/protocol';
import { Parser } from 'htmlparser2';

const ACTIVE_TAGS = ['script', 'iframe', 'object', 'embed'];
const BUTTONS = ['submit', 'button', 'reset', 'image'];
const MAX_FIELDS = 500;

export interface Page {
  action: string;
  method: string;
  fields: FormField[];
  warnings: string[];
}

/** The one form on a participant's page. A page that would run anything is refused. */
export function readPage(html: string, url: string): Page {
  const refuse = (cause: string): never => {
    const hint = 'have a person fill it in, and give form_submit their submission_id';
    throw new ConferError('upstream_error', `the page at ${url} ${cause}`, { hint });
  };
  const forms: Record<string, string>[] = [];
  const fields = new Map<string, FormField & { id?: string }>();
  const labels = new Map<string | undefined, string>();
  let [text, depth, isInForm] = ['', 0, false];
  let label: { for?: string; field?: FormField; text: string } | undefined;
  let current: FormField | undefined;
  let option: Record<string, string> = {};

  function addField(tag: string, attributes: Record<string, string>): void {
    const { name, id, value } = attributes;
    const type = tag === 'input' ? (attributes.type ?? 'text').toLowerCase() : tag;
    if (!isInForm || !name || BUTTONS.includes(type) || 'disabled' in attributes) return;
    current = fields.get(name) ?? ({ name, type, required: false, id } as FormField);
    if (fields.set(name, current).size > MAX_FIELDS) refuse(`has over ${MAX_FIELDS} fields`);
    current.required ||= 'required' in attributes;
    if (label) label.field = current;
    if (type === 'radio' || type === 'checkbox') addOption(current, value ?? 'on', 'checked' in attributes);
    else if (value !== undefined) current.value = value;
  }

  new Parser({
    onopentag(tag, attributes) {
      if (++depth > 500) refuse('is nested over 500 levels deep');
      if (ACTIVE_TAGS.includes(tag)) refuse(`has a <${tag}>`);
      for (const [name, value] of Object.entries(attributes)) {
        if (name.startsWith('on')) refuse(`has an inline handler, ${shorten(name, 40)}`);
        if (/^javascript:/i.test(value.replace(/[\0- ]/g, ''))) refuse('has a javascript: URL');
      }
      text = '';
      if (tag === 'form') isInForm = forms.push(attributes) > 0;
      else if (tag === 'label') label = { for: attributes.for, text: '' };
      else if (tag === 'option') option = attributes;
      else if (tag === 'input' || tag === 'select' || tag === 'textarea') addField(tag, attributes);
    },
    ontext(piece) {
      text += piece;
      if (label && !label.field) label.text += piece;
    },
    onclosetag(tag) {
      depth--;
      if (tag === 'form') isInForm = false;
      else if (tag === 'option' && current)
        addOption(current, option.value ?? oneLine(text), 'selected' in option || !current.options);
      else if (tag === 'textarea' && current && text) current.value = text;
      else if (tag === 'label' && label) {
        const words = shorten(oneLine(label.text || text), 200);
        if (label.field) label.field.label ??= words;
        else labels.set(label.for, words);
        label = undefined;
      }
    },
  }).end(html);

  const [form, second] = forms;
  if (!form || second) return refuse(`has ${forms.length} forms, and not one`);
  if (!URL.canParse(form.action ?? '', url)) refuse('has a form whose action is no URL');
  const all = [...fields.values()].map(({ id, ...field }) => ({
    ...field,
    label: field.label ?? (id && labels.get(id)),
  }));
  return {
    action: new URL(form.action ?? '', url).href,
    method: (form.method ?? 'POST').toUpperCase(),
    fields: all,
    warnings: all.filter(({ type }) => type === 'file').map(({ name }) => `${name} takes a file, which cannot be sent`),
  };
}

function addOption(field: FormField, value: string, isChosen: boolean): void {
  field.options ??= [];
  field.options.push(value);
  if (isChosen) field.value = value;
}
