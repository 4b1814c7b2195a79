// Reads a form as a browser would send it, in one pass over the page and with no tree of it.
import { oneLine, shorten } from '@confer/host';
import { ConferError, type FormField } from '@confer/protocol';
import { Parser } from 'htmlparser2';

const ACTIVE_TAGS = ['script', 'iframe', 'object', 'embed'];
const BUTTONS = ['submit', 'button', 'reset', 'image'];
const MAX_FIELDS = 500;
const MAX_DEPTH = 500;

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
  /** Since the latest opening tag. */
  let text = '';
  let depth = 0;
  let isInForm = false;
  let label: { for?: string; field?: FormField; text: string } | undefined;
  /** The `<select>` or `<textarea>` that is open, unless it is one that is not sent. */
  let control: { field: FormField; isMultiple: boolean; chosen: string[]; first?: string } | undefined;
  let option: Record<string, string> = {};
  /** The depth of the outermost disabled `<fieldset>` or `<optgroup>` that is open. */
  let disabledAt = Infinity;

  function addField(tag: string, attributes: Record<string, string>): void {
    const { name, id, value } = attributes;
    const type = tag === 'input' ? (attributes.type ?? 'text').toLowerCase() : tag;
    if (!isInForm || !name || BUTTONS.includes(type) || 'disabled' in attributes || depth > disabledAt) return;
    const current = fields.get(name) ?? ({ name, type, required: false, id } as FormField);
    fields.set(name, current);
    if (fields.size > MAX_FIELDS) refuse(`has over ${MAX_FIELDS} fields`);
    current.required ||= 'required' in attributes;
    if (label) label.field = current;
    if (tag !== 'input') {
      control = { field: current, isMultiple: 'multiple' in attributes, chosen: [] };
    } else if (type === 'radio' || type === 'checkbox') {
      addOption(current, value ?? 'on');
      if ('checked' in attributes && type === 'radio') current.value = value ?? 'on';
      else if ('checked' in attributes) addValue(current, value ?? 'on');
    } else if (value !== undefined) {
      addValue(current, value);
    }
  }

  function closeOption(): void {
    if (!control || 'disabled' in option || depth >= disabledAt) return;
    const value = option.value ?? oneLine(text);
    addOption(control.field, value);
    control.first ??= value;
    if ('selected' in option) control.chosen.push(value);
  }

  function closeControl(tag: string): void {
    if (!control) return;
    const { field, isMultiple, chosen, first } = control;
    const single = tag === 'textarea' ? text || undefined : (chosen.at(-1) ?? first);
    for (const value of isMultiple ? chosen : [single]) if (value !== undefined) addValue(field, value);
    control = undefined;
  }

  new Parser({
    onopentag(tag, attributes) {
      depth++;
      if (depth > MAX_DEPTH) refuse(`is nested over ${MAX_DEPTH} levels deep`);
      if (ACTIVE_TAGS.includes(tag)) refuse(`has a <${tag}>`);
      for (const [name, value] of Object.entries(attributes)) {
        if (name.startsWith('on')) refuse(`has an inline handler, ${shorten(name, 40)}`);
        if (/^javascript:/i.test(value.replace(/[\0- ]/g, ''))) refuse('has a javascript: URL');
      }
      text = '';
      if ((tag === 'fieldset' || tag === 'optgroup') && 'disabled' in attributes) {
        disabledAt = Math.min(disabledAt, depth);
      }
      if (tag === 'form') {
        forms.push(attributes);
        isInForm = true;
      }
      if (tag === 'label') label = { for: attributes.for, text: '' };
      else if (tag === 'option') option = attributes;
      else if (tag === 'input' || tag === 'select' || tag === 'textarea') addField(tag, attributes);
    },
    ontext(piece) {
      text += piece;
      if (label && !label.field) label.text += piece;
    },
    onclosetag(tag) {
      if (depth === disabledAt) disabledAt = Infinity;
      depth--;
      if (tag === 'form') isInForm = false;
      else if (tag === 'option') closeOption();
      else if (tag === 'select' || tag === 'textarea') closeControl(tag);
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

function addOption(field: FormField, value: string): void {
  field.options ??= [];
  field.options.push(value);
}

/** A browser sends every control's value, also where several have one name. */
function addValue(field: FormField, value: string): void {
  if (field.value !== undefined) {
    field.values ??= [field.value];
    field.values.push(value);
  }
  field.value = value;
}
