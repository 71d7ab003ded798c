//! The live viewer's server. The page posts JSON to `/api/NAME`, and draws what comes back.
//! `docs/viewer.md` is the guide.
//!
//! The page comes from this program and fetches nothing else. The command takes the flags of `analyze`, except
//! `--costs`. What the page's controls change:
//!
//! - Movement or Sight: the space of regions, chokes, clearance, openness and traffic.
//! - Merge ratio: the regions.
//! - Unit radius: Fits, Areas, Distance, routes, queries, the roadmap, tiles, new agents and the game.
//! - Eye height: the sight space, views, exposure, shape and watch posts.
//! - Cut away roofs: takes off all that is 1.9 m over the play area.

mod draft;
mod editor;
mod game;
mod gate;
mod geometry;
mod http;
mod launch;
mod layers;
mod overlays;
mod paint;
mod props;
mod queries;
mod reply;
mod sight_lines;
mod snapshot;
mod steps;
mod trials;
mod turns;
mod walkers;

pub use gate::Gate;
pub use launch::open_in_browser;

use crate::{
    flags::{AnalysisFlags, CommonFlags, LevelFlags, LinkFlags},
    report::{
        self,
        modules::{Module, modules},
    },
};
use anyhow::Result;
use editor::Editor;
use http::{Request, Response};
use reply::Reply;
use serde::{Deserialize, de::DeserializeOwned};
use snapshot::{Settings, Study};
use std::{
    net::TcpListener,
    sync::{Mutex, MutexGuard, PoisonError},
};

const PAGE: &str = include_str!("assets/viewer.html");
const STYLE: &str = include_str!("assets/viewer.css");
const SCRIPTS: &[Module] = modules!("viewer":
    "server.js", "session.js", "refusals.js", "controls.js", "drawing.js", "look.js", "lists.js", "geometry.js", "doors.js", "notices.js",
    "sight-lines.js", "probe-tool.js", "observer-tool.js", "route-tool.js", "query-tool.js", "explanation.js", "obstacle-tool.js",
    "crowd-tool.js", "steps-tool.js", "paint-tool.js", "play-tool.js", "viewer.js",
);

pub struct Viewer {
    /// The same for every level, since anyone on this machine may ask for it.
    page: Vec<u8>,
    editor: Mutex<Editor>,
    game: Mutex<Option<game::Game>>,
    walkers: Mutex<walkers::Walkers>,
}

/// A question about the level as the page's sliders have it.
#[derive(Deserialize)]
struct Question<T> {
    #[serde(default)]
    settings: Option<Settings>,
    #[serde(flatten)]
    arguments: T,
}

#[derive(Deserialize)]
struct Nothing {}

impl Viewer {
    pub fn open(
        level: &LevelFlags,
        analysis: (&AnalysisFlags, &LinkFlags),
        common: &CommonFlags,
    ) -> Result<Self> {
        let editor = Editor::open(level, analysis, common)?;
        let mut page = Vec::new();
        report::write_live_page(
            &mut page,
            &PAGE.replace("§viewer-style§", STYLE),
            "Viewer",
            SCRIPTS,
        )?;
        Ok(Self { page, editor: editor.into(), game: None.into(), walkers: Mutex::default() })
    }

    /// How many edits that an earlier run left unsaved are on offer.
    pub fn offered_edits(&self) -> usize {
        lock(&self.editor).offered_edits()
    }

    pub fn serve(&self, listener: &TcpListener, gate: &Gate) {
        http::serve(listener, |request| self.answer(request, gate));
    }

    fn answer(&self, request: &Request, gate: &Gate) -> Response {
        match (&*request.method, &*request.path, request.path.strip_prefix("/api/")) {
            _ if !gate.admits(request) => {
                Response::refusal(403, "only the viewer's own page may ask")
            }
            ("GET", "/", _) => Response {
                status: 200,
                content_type: "text/html; charset=utf-8",
                body: self.page.clone(),
            },
            _ if !gate.has_token(request) => Response::refusal(
                403,
                "this needs the token; open the whole address that the program printed",
            ),
            ("POST", _, Some(name)) => self.call(name, &request.body),
            (_, "/", _) | (.., Some(_)) => Response::refusal(405, "get the page, and post to /api"),
            _ => Response::refusal(404, "there is nothing here"),
        }
    }

    fn call(&self, name: &str, body: &[u8]) -> Response {
        match name {
            "state" => self.change(body, |_, Nothing {}| Ok(())),
            "edit" => self.change(body, paint::edit),
            "undo" => self.change(body, |editor, Nothing {}| editor.undo()),
            "redo" => self.change(body, |editor, Nothing {}| editor.redo()),
            "save" => self.change(body, |editor, Nothing {}| editor.save()),
            "restore" => self.change(body, |editor, Nothing {}| editor.restore()),
            "discard" => self.change(body, |editor, Nothing {}| editor.discard()),
            "obstacles" => self.change(body, props::place_obstacles),
            "door" => self.change(body, props::turn_door),
            "model" => self.ask(body, |study, Nothing {}| geometry::model(study)),
            "floors" => self.ask(body, |study, Nothing {}| geometry::floors(study)),
            "baking" => self.ask(body, |study, Nothing {}| geometry::baking(study)),
            "links" => self.ask(body, |study, Nothing {}| overlays::links(study)),
            "cover" => self.ask(body, |study, Nothing {}| overlays::cover(study)),
            "line" => self.ask(body, sight_lines::from_observer),
            "crowd" => {
                self.ask(body, |study, order| walkers::obey(&mut lock(&self.walkers), study, order))
            }
            "layer" => self.ask(body, layers::layer),
            "step" => self.ask(body, steps::step),
            "chokes" => self.ask(body, overlays::chokes),
            "roadmap" => self.ask(body, |study, Nothing {}| overlays::roadmap(study)),
            "tiles" => self.ask(body, |study, Nothing {}| overlays::tiles(study)),
            "findings" => self.ask(body, |study, Nothing {}| overlays::findings(study)),
            "watch" => self.ask(body, overlays::watch),
            "places" => self.ask(body, |study, Nothing {}| trials::places(study)),
            "probe" => self.ask(body, trials::probe),
            "view" => self.ask(body, trials::view),
            "routes" => self.ask(body, trials::routes),
            "query" => self.ask(body, queries::query),
            "play" => {
                self.ask(body, |study, rules| game::start(&mut lock(&self.game), study, rules))
            }
            "tick" => self.ask(body, |_, keys| game::tick(&mut lock(&self.game), keys)),
            _ => Response::refusal(404, "there is no such call"),
        }
    }

    /// Takes in any change to the files first, and answers with the state.
    fn change<T: DeserializeOwned>(
        &self,
        body: &[u8],
        change: impl FnOnce(&mut Editor, T) -> Result<()>,
    ) -> Response {
        respond(body, |arguments| {
            let mut editor = lock(&self.editor);
            editor.follow_files();
            change(&mut editor, arguments)?;
            Ok(paint::state(&editor).into())
        })
    }

    fn ask<T: DeserializeOwned>(
        &self,
        body: &[u8],
        ask: impl FnOnce(&Study, T) -> Result<Reply>,
    ) -> Response {
        respond(body, |Question { settings, arguments }| {
            let snapshot = lock(&self.editor).snapshot.clone();
            ask(&Study::new(snapshot, settings)?, arguments)
        })
    }
}

/// A question with no answer, such as the view from inside a wall, is in order, and so no HTTP error.
fn respond<T: DeserializeOwned>(body: &[u8], work: impl FnOnce(T) -> Result<Reply>) -> Response {
    match serde_json::from_slice(if body.is_empty() { b"{}" } else { body }).map(work) {
        Ok(Ok(reply)) => reply.into(),
        Ok(Err(problem)) => Response::refusal(200, format!("{problem:#}")),
        Err(error) => Response::refusal(400, format!("the request cannot be read: {error}")),
    }
}

/// Nothing is left half changed under these locks, so one request's fault need not end the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
