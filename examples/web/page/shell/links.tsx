// Links that hold a record or a position in their fragment, which a browser never sends to a server.

import { t } from "../library/language";
import type { Document } from "../library/protocol";
import { variantNamed } from "../library/rules";
import type { Draft } from "../state/draft";
import { CopyButton } from "./controls";
import { openDialog } from "./Dialog";
import { positionFormat } from "./wording";

function linkTo(screen: string, fields: Record<string, string>): string {
  const query = `${new URLSearchParams(fields)}`.replaceAll("%2F", "/");
  return `${location.href.split(/[?#]/)[0]}#${screen}?${query}`;
}

export const positionLink = ({ variant, sfen }: Draft) =>
  linkTo("editor", { variant, [positionFormat(variantNamed(variant)).toLowerCase()]: sfen });

export async function recordLink({ text }: Document, node: number): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (it) => String.fromCharCode(it)).join(""));
  const record = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return linkTo("study", { record, move: `${node}` });
}

/** The text of a link's `record`. It stops at `limit` bytes, since a short link can unpack to any size. */
export async function unpackRecord(record: string, limit: number): Promise<string> {
  const binary = atob(record.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (it) => it.charCodeAt(0))]);
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      size += chunk.length;
      if (size > limit) throw new RangeError();
      out.enqueue(chunk);
    },
  });
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(limited)).text();
}

export function offerLink(link: string) {
  const title = t("Link", "リンク");
  openDialog(
    title,
    <>
      <textarea class="code" readOnly rows={5} aria-label={title} value={link} />
      <p class="quiet">
        {t(
          "Everything is in the link itself. Nothing is sent to a server.",
          "内容はすべてリンクの中にあり、サーバーには何も送られません。",
        )}
      </p>
      <CopyButton text={link} />
    </>,
  );
}
