// Puts the viewer together.
import { byId, startPage } from "#report/data.js";
import { MapView } from "#report/map-view.js";
import { radios } from "#viewer/drawing.js";
import { Look } from "#viewer/look.js";
import { showNotices } from "#viewer/notices.js";
import { ObserverTool, ProbeTool } from "#viewer/observer-tool.js";
import { PaintTool } from "#viewer/paint-tool.js";
import { PlayTool } from "#viewer/play-tool.js";
import { Session, call } from "#viewer/server.js";
import { StepsTool } from "#viewer/steps-tool.js";
import { QueryTool, RouteTool } from "#viewer/trial-tools.js";

/** How often the server is asked whether a file has changed. */
const POLL_MS = 500;

/**
 * A tool has a `name` and `draw(pen, view)`, and perhaps `hidesChokes`, `enter`, `leave`, `refresh` (the level or a
 * setting has changed), and `hover`, `press` and `click` for a point of the canvas.
 */
const TOOLS = [ProbeTool, ObserverTool, RouteTool, QueryTool, StepsTool, PaintTool, PlayTool];

startPage(async () => {
  const session = new Session(await call("state"));
  document.querySelector("h1").textContent = session.state.name;
  document.title = `${session.state.name} · Defilade`;
  const look = new Look(session);
  const { places } = await session.ask("places");
  const tools = TOOLS.map((Tool) => new Tool(session, look, places));
  let tool = tools[0];
  const draw = (pen, view) => (look.draw(pen, view, tool.hidesChokes), tool.draw(pen, view));
  const view = (session.view = new MapView(byId("map"), session.state, { draw }));
  view.onHover = (point) => tool.hover?.(point);
  view.onPress = (point) => tool.press?.(point);
  view.onClick = (point) => tool.click?.(point);

  const showPanel = (isShown) => (byId(`tool-${tool.name.toLowerCase()}`).hidden = !isShown);
  radios("tools", tools.map(({ name }) => name), (name) => {
    showPanel(false);
    tool.leave?.();
    session.tell(tool.name.toLowerCase(), null);
    tool = tools.find((own) => own.name === name);
    showPanel(true);
    tool.enter?.();
    tool.refresh?.();
    view.redraw();
  });
  showPanel(true);
  session.follow(() => tool.refresh?.());
  session.watch(() => session.tell("files", session.state.fileProblem));
  session.watch(() => session.tell("draft", session.state.draftProblem));
  showNotices(session);
  session.refresh();

  const poll = () => session.attempt("server", () => session.change("state")).then(() => setTimeout(poll, POLL_MS));
  setTimeout(poll, POLL_MS);
});
