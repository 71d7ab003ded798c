// The watch posts and ambushes of the selected choke.
import { element, figure } from "#report/data.js";
import { swatch } from "#report/key.js";
import { ambushLabel } from "#report/marks.js";

export function listing(colour, titles, rows, otherwise) {
  if (rows.length === 0) return element("p", { className: "note" }, otherwise);
  const row = (tag, texts) => element("tr", {}, ...texts.map((text) => element(tag, {}, text)));
  const heading = row("th", [colour ? swatch(colour, titles[0], "round") : titles[0], ...titles.slice(1)]);
  return element("table", {}, element("thead", {}, heading), element("tbody", {}, ...rows.map((texts) => row("td", texts))));
}

/** Fills the section for a choke, or hides it if there is none. */
export function showWatch(section, { palette, options }, choke) {
  section.hidden = !choke;
  if (!choke) return;
  const posts = choke.posts.map((post, place) => [
    `${place + 1}`, post.cell.join(", "), `${Math.round(100 * post.share)}%`, `${figure(post.range)} m`, post.cover, post.score.toFixed(2),
  ]);
  const ambushes = choke.ambushes.map((ambush, place) => [
    ambushLabel(place), ambush.cell.join(", "), `${figure(ambush.distance)} m`, ambush.cover === "full" ? "standing" : "crouching",
  ]);
  section.replaceChildren(
    element("h2", {}, `Watching choke ${choke.id}`),
    listing(palette.post, ["Post", "Cell", "Sees", "Range", "Cover", "Score"], posts, `It cannot be watched from ${figure(options.best_range / 4)} to ${figure(options.watch_range)} m away.`),
    listing(palette.ambush, ["Ambush", "Cell", "Walk", "Hidden"], ambushes, `No cell within a walk of ${figure(options.ambush_range)} m is hidden from it.`),
  );
}
