// Talking to tableref.

import { said, t } from "./lang.js";

/** GETs JSON, or POSTs `body`. A refusal is thrown as an Error with the server's own words. */
export async function ask(url, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(url, body === undefined ? {} : post).catch(() => {
    throw new Error(t("unreachable"));
  });
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({}));
  if (detail?.en) throw new Error(said(detail), { cause: detail }); // in both languages
  throw new Error(typeof detail === "string" ? detail : response.statusText);
}
