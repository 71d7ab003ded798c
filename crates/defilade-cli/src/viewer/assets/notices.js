// What waits for the user's word, whichever tool is chosen: an earlier run's draft, and buried points.
import { byId, counted, element } from "#report/data.js";

export function showNotices(session) {
  const button = (label, name, body) => element("button", { onclick: session.job("notice", () => session.change(name, body)) }, label);
  const notice = (text, ...buttons) => element("div", { className: "notice" }, element("p", {}, text), element("div", { className: "buttons" }, ...buttons));
  let shown;
  session.watch(() => {
    const { offeredEdits, buried } = session.state;
    // The state comes twice a second, and a button that is replaced loses its click.
    const wanted = JSON.stringify([offeredEdits, buried]);
    if (wanted === shown) return;
    shown = wanted;
    const notices = buried.map((message, number) => notice(`Left out of the bake: ${message}.`, button("Remove it", "edit", { kind: "remove-buried", number })));
    if (offeredEdits > 0) {
      notices.unshift(notice(`An earlier run left ${counted(offeredEdits, "unsaved edit")}.`, button("Restore", "restore"), button("Discard", "discard")));
    }
    byId("notices").replaceChildren(...notices);
    byId("notices").hidden = notices.length === 0;
  });
}
