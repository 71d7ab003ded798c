//! A page's scripts: ES modules, each held in the page as it is, under an import map.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, json};
use std::io::Write;

/// The name that others import it by, and its source.
pub type Module = (&'static str, &'static str);

/// The modules of some files in the `assets` folder beside the caller, as `#folder/file`.
macro_rules! modules {
    ($folder:literal: $($file:literal),+ $(,)?) => {
        &[$((concat!("#", $folder, "/", $file), include_str!(concat!("assets/", $file)))),+]
    };
}
pub(crate) use modules;

/// Those that every page has.
const SHARED: &[Module] = modules!("report":
    "data.js", "layers.js", "key.js", "marks.js", "markup.js", "pen.js", "storeys.js", "map-view.js", "map-input.js", "plan.js",
    "probe.js", "finding-list.js",
);

/// Those that the report of an analysis shares with the viewer.
pub const ANALYSIS: &[Module] =
    modules!("report": "baking.js", "causes.js", "choke-table.js", "watch-list.js");

/// Those of the 3D view.
pub const SPACE: &[Module] = modules!("report":
    "vendor/three.js", "camera.js", "floors.js", "model.js", "painter.js", "shaders.js", "space.js",
);

/// The last of the page's own modules is the one that starts it.
pub fn write(out: &mut impl Write, of_page: &[Module]) -> Result<()> {
    let imports = Map::from_iter(SHARED.iter().chain(of_page).map(|&(name, source)| {
        let address = format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(source));
        (name.to_owned(), address.into())
    }));
    let (main, _) = of_page.last().expect("a page has a module");
    writeln!(out, r#"<script type="importmap">{}</script>"#, json!({ "imports": imports }))?;
    write!(out, r#"<script type="module">import "{main}";</script>"#)?;
    Ok(())
}
