// Puts the viewer together.
import { byId, startPage } from "#report/data.js";
import { MapView } from "#report/map-view.js";
import { radios } from "#viewer/controls.js";
import { CrowdTool } from "#viewer/crowd-tool.js";
import { Doors } from "#viewer/doors.js";
import { Geometry } from "#viewer/geometry.js";
import { Lists } from "#viewer/lists.js";
import { Look } from "#viewer/look.js";
import { showNotices } from "#viewer/notices.js";
import { ObserverTool } from "#viewer/observer-tool.js";
import { ObstacleTool } from "#viewer/obstacle-tool.js";
import { PaintTool } from "#viewer/paint-tool.js";
import { PlayTool } from "#viewer/play-tool.js";
import { ProbeTool } from "#viewer/probe-tool.js";
import { QueryTool } from "#viewer/query-tool.js";
import { RouteTool } from "#viewer/route-tool.js";
import { call } from "#viewer/server.js";
import { Session } from "#viewer/session.js";
import { StepsTool } from "#viewer/steps-tool.js";

/**
 * A tool has a `name`, `draw(pen, view)` and `key()`, and perhaps `hidesChokes`, `leavesDoors`, `enter`, `leave`, `refresh`
 * (the level or a setting has changed), and `hover`, `press` and `click` for a point of the canvas. It may use those before it.
 */
const TOOLS = [ProbeTool, ObserverTool, RouteTool, QueryTool, ObstacleTool, CrowdTool, PaintTool, PlayTool, StepsTool];

startPage(async () => {
  const session = new Session(await call("state"));
  document.querySelector("h1").textContent = session.state.name;
  document.title = `${session.state.name} · Defilade`;
  const { places } = await session.ask("places");
  const geometry = new Geometry(session);
  const look = new Look(session);
  const lists = new Lists(session, look.marks, geometry);
  const doors = new Doors(session);
  const tools = {};
  for (const Tool of TOOLS) {
    const made = new Tool({ session, look, lists, places, tools });
    tools[made.name] = made;
  }
  let tool = tools.Probe;

  const view = (session.view = new MapView(byId("map"), session.state, {
    draw(pen) {
      look.draw(pen, view, tool.hidesChokes);
      tool.draw(pen, view);
    },
    key: () => [...tool.key(), ...look.key()],
  }));
  view.eyes = () => ({ ...tools.Observer.observer, height: session.settings.eyeHeight });
  view.onHover = (point) => tool.hover?.(point);
  view.onPress = (point) => tool.press?.(point);
  view.onClick = (point) => {
    if (!tool.leavesDoors && doors.click(point)) return;
    if (tool !== tools.Probe && tool.click && !view.cellAt(point)) session.refusals.refuse("click", "nothing was baked here; choose a floor");
    else tool.click?.(point);
  };

  const showPanel = (isShown) => (byId(`tool-${tool.name.toLowerCase()}`).hidden = !isShown);
  radios("tools", Object.keys(tools), (name) => {
    showPanel(false);
    tool.leave?.();
    session.refusals.dismiss();
    tool = tools[name];
    showPanel(true);
    byId("overlays").elements.chokes.disabled = Boolean(tool.hidesChokes);
    tool.enter?.();
    tool.refresh?.();
    view.redraw();
  });
  showPanel(true);
  session.follow(() => tool.refresh?.());
  let fileProblem = null;
  session.watch(() => {
    if (fileProblem && !session.state.fileProblem) session.refusals.dismiss();
    ({ fileProblem } = session.state);
    session.refusals.announce("files", fileProblem && `The level is shown as it was, since it cannot be read again: ${fileProblem}`);
  });
  session.watch(() => session.refusals.announce("draft", session.state.draftProblem));
  showNotices(session);
  session.refresh();
  session.poll();
});
