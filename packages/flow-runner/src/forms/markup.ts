// The pages of the forms that Confer hosts.
import type { FormField, Step } from '@confer/protocol';
import { html } from 'hono/html';
import { ACTION_TAG } from '../published/forms.js';

const PAGE_HEADERS = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'",
  'referrer-policy': 'no-referrer',
};

type Markup = ReturnType<typeof html>;

export function formOf({ form }: Step, action: string): Markup {
  const fields = (form?.fields ?? []).map((field) =>
    field.type === 'hidden' ? controlOf(field) : html`<label>${field.label ?? field.name} ${controlOf(field)}</label>`,
  );
  return html`<form method="post" action="${action}">${fields}<button>Submit</button></form>`;
}

function controlOf({ name, type, required, value, options }: FormField): Markup {
  const need = required ? 'required' : '';
  if (!options) return html`<input name="${name}" type="${type}" value="${value}" ${need}>`;
  const choices = options.map(
    (option) => html`<option value="${option}" ${option === value ? 'selected' : ''}>${option}</option>`,
  );
  return html`<select name="${name}" ${need}>${choices}</select>`;
}

export function publishedPage(formHtml: string, action: string): Response {
  const escaped = String(html`${action}`);
  return new Response(
    formHtml.replace(ACTION_TAG, () => escaped),
    { headers: PAGE_HEADERS },
  );
}

export function page(title: string, content: Markup, status = 200): Response {
  const document = html`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>${title}</title>
<style>:root{color-scheme:light dark;font:16px/1.5 system-ui}body{max-width:24rem;margin:3rem auto;padding:0 1rem}form,label{display:grid}form{gap:1rem}input,select,button{font:inherit;padding:.4rem}</style>
<h1>${title}</h1>${content}</html>`;
  return new Response(String(document), { status, headers: PAGE_HEADERS });
}
